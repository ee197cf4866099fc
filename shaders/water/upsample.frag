// This pass lays the surface of reduced size inside the full-size shore.
#include "lib/output.glsl"
#include "water/level.glsl"

uniform sampler2D smallWaterTexture;

void main() {
    vec4 gBuffer = waterAt(screenPixel());
    if (gBuffer.x == bodyNumber()) {
        vec2 texel = (gl_FragCoord.xy - 0.5) / volumeStep + 0.5;
        vec2 uv = texel / vec2(textureSize(smallWaterTexture, 0));
        vec4 color = fromEightBits(textureLod(smallWaterTexture, uv, 0.0));
        fragColor = behindStaticEffects(color * gBuffer.z * opacity);
    } else {
        discard;
    }
}
