// This pass draws a snowflake as a ragged clump that tumbles, and a raindrop as a tapered streak.
#include "lib/pixel.glsl"
#include "lib/fade.glsl"
#include "lib/noise.glsl"
#include "lib/output.glsl"

in vec2 sprite;
flat in float dropDepth;
flat in vec4 dropColor;

#if defined(VEILS)
flat in vec3 veil;

float coverage() {
    // The noise is drawn out along the veil's motion.
#ifdef SNOW
    const vec2 TILES = vec2(0.035, 0.09);
#else
    const vec2 TILES = vec2(0.012, 0.16);
#endif
    vec4 noise = noiseAt(veil.xy + sprite * TILES);
    float streaks = smoothstep(0.3, 0.8, dot(noise.gba, vec3(0.4, 0.35, 0.25)));
    float body = max(1.0 - dot(sprite, sprite), 0.0);
    return body * body * streaks * clamp((sceneDepth() - dropDepth) / veil.z, 0.0, 1.0);
}
#elif defined(SNOW)
flat in vec4 flakeShape;
flat in float flakeSmear;

float coverage() {
    if (flakeSmear >= 1.0)
        return fadeOut(1.0 - flakeShape.w, 1.0, length(sprite));
    vec2 turned = mat2(flakeShape.xy, -flakeShape.y, flakeShape.x) * sprite;
    turned.y /= flakeShape.z;
    float radius = length(turned);
    // Its outline has two, three and six lobes: the powers of its direction as a complex number.
    vec2 once = turned / (radius + 1e-4);
    vec2 twice = vec2(once.x * once.x - once.y * once.y, 2.0 * once.x * once.y);
    float thrice = twice.x * once.x - twice.y * once.y;
    float lobes = 0.14 * (1.0 + thrice) + 0.2 * thrice * thrice + 0.06 * (1.0 + twice.y);
    return fadeOut(1.0 - flakeShape.w, 1.0, radius * (1.0 + lobes * (1.0 - flakeSmear)));
}
#else
float coverage() {
    float shape = max(1.0 - sprite.y - abs(sprite.x), 0.0) * smoothstep(0.0, 0.3, sprite.y);
    return min(2.0 * shape, 1.0);
}
#endif

void main() { fragColor = dropColor * coverage() * opacity; }
