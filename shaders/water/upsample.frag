// Lays the half-size surface inside the full-size shore.
#include "lib/output.glsl"
#include "water/level.glsl"

uniform sampler2D halfSizeWaterTexture;

void main() {
    vec4 survey = texelFetch(waterGBuffer, screenPixel(), 0);
    fragColor = vec4(0.0);
    if (survey.x == bodyNumber()) {
        vec4 roots = textureLod(halfSizeWaterTexture, (gl_FragCoord.xy + 0.5) / vec2(2 * textureSize(halfSizeWaterTexture, 0)), 0.0);
        fragColor = behindStaticEffects(roots * roots * survey.z * opacity);
    }
}
