// This pass adds the flickering firelight that surfaces reflect.
#define SOFT_PARTICLE_SIZE
#include "lib/lamp.glsl"
#include "lib/firelight.glsl"
#include "lib/still_effects.glsl"

uniform sampler2D firelightTexture;
uniform float firelightStep;
flat in vec4 flickers;
out vec4 fragColor;

const float COVERED_SHARE = 0.4;  // Char and fog leave this share of the light.

void main() {
    fragColor = vec4(0.0);
    ivec2 pixel = screenPixel();
    vec2 uv = (vec2(pixel) + 0.5) / (firelightStep * vec2(textureSize(firelightTexture, 0)));
    float strength = dot(textureLod(firelightTexture, uv, 0.0), flickers);
    if (strength > 0.0 && sceneDepth() < SKY_DEPTH) {
        strength *= mix(1.0, COVERED_SHARE, stillEffectsAt(pixel).a);
        // Green leaves reflect more of a fire's red than a map's green would.
        vec3 light = FIRELIGHT * strength, albedo = surfaceAlbedo();
        fragColor = lampOnSurface(0.5 * light) + vec4(0.5 * light * albedo.g, 0.0);
    }
}
