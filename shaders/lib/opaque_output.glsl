// This file gives the outputs of a pass in the stage OPAQUE, which must define IS_OPAQUE.
// Such a pass reads QGIS's own picture and depth.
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
float logarithmicDepth(float depth) {
    const float OCTAVES_OF_DEPTH = 64.0;
    return clamp(0.5 + sign(depth) * log2(1.0 + abs(depth)) / OCTAVES_OF_DEPTH, 0.0, 0.999);
}

// The depth is stored as QGIS would have, though it may lie beyond QGIS's near and far planes.
void writeOpaque(vec3 light, float depth) {
    float ndc = isPerspective()
        ? projectionMatrix[3][2] / depth - projectionMatrix[2][2]
        : projectionMatrix[3][2] - depth * projectionMatrix[2][2];
    fragColor = vec4(toSrgb(light), 0.0);  // An alpha of 0 says that it is lit already.
    opaqueDepth = ndc == 1.0 ? 0.9999999 : 0.5 * ndc + 0.5;  // A depth of 1 would mean sky.
    gl_FragDepth = logarithmicDepth(depth);
}
#endif
