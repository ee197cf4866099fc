// What the pixel being drawn looks at.
#include "lib/view.glsl"

// Air is drawn small, each of its pixels standing for the first of a block.
#if defined(VOLUME_SIZE) && !defined(MAP_VIEW)
ivec2 screenPixel() { return int(volumeStep) * ivec2(gl_FragCoord.xy); }
#elif defined(SOFT_PARTICLE_SIZE) && !defined(MAP_VIEW)
uniform float softParticleStep;
ivec2 screenPixel() { return int(softParticleStep) * ivec2(gl_FragCoord.xy); }
#else
ivec2 screenPixel() { return ivec2(gl_FragCoord.xy); }
#endif

// A point on a ray is start + step * depth, with depth measured along the view axis.
struct Ray {
    vec3 start;
    vec3 step;
};

Ray rayAt(ivec2 pixel) {
    vec2 ndc = (2.0 * vec2(pixel) + 1.0) / screenSize - 1.0;
    vec3 across = fromViewAxes(vec3(ndc / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), 0.0));
    float spread = float(isPerspective());
    return Ray(across * (1.0 - spread), viewForward() + across * spread);
}

Ray pixelRay() { return rayAt(screenPixel()); }

vec3 pointAt(ivec2 pixel, float depth) {
    Ray ray = rayAt(pixel);
    return ray.start + ray.step * depth;
}

#ifdef MAP_VIEW
float sceneDepth() { return 0.0; }
float inFrontOfScene(float depth) { return 1.0; }
float sceneBrightness() { return 1.0; }
#else
// The depth of the terrain, building or model that QGIS drew here, or FARTHEST in the sky.
float sceneDepthAt(ivec2 pixel) {
    float stored = texelFetch(sceneDepthTexture, pixel, 0).r;
    float ndc = 2.0 * stored - 1.0;
    float depth = isPerspective()
        ? projectionMatrix[3][2] / (ndc + projectionMatrix[2][2])
        : (projectionMatrix[3][2] - ndc) / projectionMatrix[2][2];
    return stored != 1.0 ? depth : SKY_DEPTH;
}

float sceneDepth() { return sceneDepthAt(screenPixel()); }

float inFrontOfScene(float depth) { return step(depth, sceneDepth()); }

uniform sampler2D sceneColorTexture;

// The brightness of what QGIS drew, about 1 on average, with which paint keeps the shapes under it.
float sceneBrightness() { return min(0.1 + 2.2 * texelFetch(sceneColorTexture, screenPixel(), 0).g, 1.15); }

// How far sceneDepth() may be off, from a few steps of the 24-bit depth buffer.
float depthError(float depth) {
    float perStep = isPerspective() ? depth * depth / projectionMatrix[3][2] : 1.0 / projectionMatrix[2][2];
    return abs(perStep) * 6e-7 + abs(depth) * 1e-5;
}
#endif
