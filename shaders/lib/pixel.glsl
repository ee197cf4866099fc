// What the pixel being drawn looks at.
#include "lib/view.glsl"

// A point on a ray is start + step * depth, with depth measured along the view axis.
struct Ray {
    vec3 start;
    vec3 step;
};

Ray pixelRay() {
    vec2 ndc = 2.0 * gl_FragCoord.xy / screenSize - 1.0;
    vec3 across = fromViewAxes(vec3(ndc / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), 0.0));
    float spread = float(isPerspective());
    return Ray(across * (1.0 - spread), viewForward() + across * spread);
}

#ifdef MAP_VIEW
float sceneDepth() { return 0.0; }
#else
// The depth of the terrain, building or model that QGIS drew here, or FARTHEST in the sky.
float sceneDepth() {
    float stored = texelFetch(sceneDepthTexture, ivec2(gl_FragCoord.xy), 0).r;
    float ndc = 2.0 * stored - 1.0;
    float depth = isPerspective()
        ? projectionMatrix[3][2] / (ndc + projectionMatrix[2][2])
        : (projectionMatrix[3][2] - ndc) / projectionMatrix[2][2];
    return stored < 1.0 ? depth : FARTHEST;
}

// How far sceneDepth() may be off, from a few steps of the 24-bit depth buffer.
float depthError(float depth) {
    float perStep = isPerspective() ? depth * depth / projectionMatrix[3][2] : 1.0 / projectionMatrix[2][2];
    return abs(perStep) * 6e-7 + abs(depth) * 1e-5;
}
#endif
