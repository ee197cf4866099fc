// This pass copies QGIS's picture and depth in among the opaque passes.
#define IS_OPAQUE
#include "lib/opaque_output.glsl"

void main() {
    float depth = sceneDepth();
    fragColor = vec4(texelFetch(sceneColorTexture, screenPixel(), 0).rgb, 1.0);
    opaqueDepth = texelFetch(sceneDepthTexture, screenPixel(), 0).r;
    // Where the two cannot be told apart, such as on a modelled road, the opaque pass wins.
    gl_FragDepth = depth < SKY_DEPTH ? logarithmicDepth(depth + 2.0 * depthError(depth)) : 1.0;
}
