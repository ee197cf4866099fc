// This pass turns linear light into the premultiplied sRGB that QPainter lays over the 2D map.
#include "lib/srgb.glsl"

uniform sampler2D animatedTexture;

in vec2 screenUv;
out vec4 fragColor;

void main() {
    vec4 light = texture(animatedTexture, screenUv);
    fragColor = vec4(toSrgb(light.rgb / max(light.a, 1e-4)), 1.0) * light.a;
}
