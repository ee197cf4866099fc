// Lays effects over a picture in linear light. Pixels with no effect stay as they were.
// It runs twice: for what stands still, when the scene changes, and then for what moves.
#include "lib/srgb.glsl"

uniform sampler2D PICTURE;
uniform sampler2D EFFECTS;

in vec2 screenUv;
out vec4 fragColor;

void main() {
    vec3 color = textureLod(PICTURE, screenUv, 0.0).rgb;
    vec4 effects = textureLod(EFFECTS, screenUv, 0.0);
    if (effects != vec4(0.0))
        color = toSrgb(effects.rgb + (1.0 - effects.a) * toLinear(color));
    fragColor = vec4(color, 1.0);
}
