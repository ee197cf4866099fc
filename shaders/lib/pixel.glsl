// This file gives the ray through the current pixel, and what QGIS drew there.
#include "lib/view.glsl"

// In a target of reduced size, each texel stands for the first screen pixel of its block.
#if defined(VERTEX_STAGE)
ivec2 screenPixel() { return ivec2(0); }  // A vertex shader passes each function its own pixel.
#elif defined(VOLUME_SIZE) && !defined(MAP_VIEW)
ivec2 screenPixel() { return int(volumeStep) * ivec2(gl_FragCoord.xy); }
#elif defined(SOFT_PARTICLE_SIZE) && !defined(MAP_VIEW)
uniform float softParticleStep;
ivec2 screenPixel() { return int(softParticleStep) * ivec2(gl_FragCoord.xy); }
#elif defined(HALF_SIZE)
// This takes the block's upper row, so that the sky never gets the ground's light.
ivec2 screenPixel() {
    return min(2 * ivec2(gl_FragCoord.xy) + ivec2(0, 1), ivec2(screenSize) - 1);
}
#elif defined(GROUND_ALBEDO_SIZE) && !defined(MAP_VIEW)
uniform float groundAlbedoStep;
ivec2 screenPixel() { return int(groundAlbedoStep) * ivec2(gl_FragCoord.xy); }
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
    vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    vec3 across = fromViewAxes(vec3(ndc / focal, 0.0));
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
// Returns the depth of the terrain, building or model at a pixel, or SKY_DEPTH in the sky.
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

// Returns the brightness of what QGIS drew, about 1 on average. Paint that is multiplied by it
// keeps the shapes under it.
float sceneBrightness() {
    const float DARKEST = 0.1, BRIGHTEST = 1.15, GAIN = 2.2;
    return min(DARKEST + GAIN * texelFetch(sceneColorTexture, screenPixel(), 0).g, BRIGHTEST);
}

// Returns how far sceneDepth() may be off.
float depthError(float depth) {
    const float BUFFER_ERROR = 6e-7;  // This is a few steps of the 24-bit depth buffer.
    const float ROUNDING_ERROR = 1e-5;
    float perStep = isPerspective() ? depth * depth / projectionMatrix[3][2]
        : 1.0 / projectionMatrix[2][2];
    return abs(perStep) * BUFFER_ERROR + abs(depth) * ROUNDING_ERROR;
}
#endif
