// This pass lays the surface of reduced size inside the full-size shore.
#define FEATURES_UNSHARED
#include "lib/output.glsl"
#include "water/level.glsl"

uniform sampler2D smallWaterTexture, farWaterTexture;
flat in float isFar;

void main() {
    vec4 gBuffer = waterAt(screenPixel());
    if (gBuffer.x == bodyNumber()) {
        vec2 texel = (gl_FragCoord.xy - 0.5) / volumeStep + 0.5;
        vec2 uv = texel / vec2(textureSize(smallWaterTexture, 0));
        vec4 stored;
        if (isFar > 0.0)
            stored = textureLod(farWaterTexture, uv, 0.0);
        else
            stored = textureLod(smallWaterTexture, uv, 0.0);
        fragColor = behindStaticEffects(fromEightBits(stored) * gBuffer.z * opacity);
    } else {
        discard;
    }
}
