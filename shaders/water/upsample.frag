// This pass lays the half-size surface inside the full-size shore.
#include "lib/output.glsl"
#include "water/level.glsl"

uniform sampler2D halfSizeWaterTexture;

void main() {
    vec4 gBuffer = texelFetch(waterGBuffer, screenPixel(), 0);
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber()) {
        vec2 uv = (gl_FragCoord.xy + 0.5) / vec2(2 * textureSize(halfSizeWaterTexture, 0));
        vec4 roots = textureLod(halfSizeWaterTexture, uv, 0.0);
        fragColor = behindStaticEffects(roots * roots * gBuffer.z * opacity);
    }
}
