// Lays the effects over QGIS's picture in linear light. Pixels with no effect stay as they were.
#include "lib/srgb.glsl"

uniform sampler2D pictureTexture;
uniform sampler2D airTexture;
uniform sampler2D movingTexture;

in vec2 screenUv;
out vec4 fragColor;

void main() {
    vec3 color = textureLod(pictureTexture, screenUv, 0.0).rgb;
    vec4 moving = textureLod(movingTexture, screenUv, 0.0);
    vec4 effects = moving + (1.0 - moving.a) * textureLod(airTexture, screenUv, 0.0);
    if (effects.a > 0.0)
        color = toSrgb(effects.rgb + (1.0 - effects.a) * toLinear(color));
    fragColor = vec4(color, 1.0);
}
