// This file reads the fog and the marks that stand still, for passes that run after them.
#include "lib/fog.glsl"

uniform sampler2D staticTexture;
uniform float volumesApart;  // It is 1 where, to save a pass, that texture does not hold the fog.

vec4 stillEffectsAt(ivec2 pixel) {
    vec4 effects = targetTexel(staticTexture, pixel);
    if (volumesApart > 0.0) {
        vec2 size = volumeStep * vec2(textureSize(volumeTexture, 0));
        vec4 fog = textureLod(volumeTexture, (vec2(pixel) + 0.5 * volumeStep) / size, 0.0);
        effects = fog + (1.0 - fog.a) * effects;
    }
    return effects;
}
