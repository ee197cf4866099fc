// What a pass in the stage SOLID writes, with IS_OPAQUE. It reads QGIS's own picture and depth.
#ifdef IS_OPAQUE
#define sceneDepthTexture hostDepthTexture
#define sceneColorTexture hostColorTexture
#endif
#include "lib/pixel.glsl"
#include "lib/srgb.glsl"
#include "lib/output.glsl"

#ifdef IS_OPAQUE
layout(location = 1) out float opaqueDepth;

// By its logarithm, depth is as exact a metre away as on the horizon.
float logarithmicDepth(float depth) { return clamp(0.5 + sign(depth) * log2(1.0 + abs(depth)) / 64.0, 0.0, 0.999); }

// The depth is stored as QGIS would have, though it may lie beyond QGIS's near and far planes.
void writeOpaque(vec3 light, float depth) {
    float ndc = isPerspective()
        ? projectionMatrix[3][2] / depth - projectionMatrix[2][2]
        : projectionMatrix[3][2] - depth * projectionMatrix[2][2];
    fragColor = vec4(toSrgb(light), 1.0);
    opaqueDepth = ndc == 1.0 ? 0.9999999 : 0.5 * ndc + 0.5;
    gl_FragDepth = logarithmicDepth(depth);
}
#endif
