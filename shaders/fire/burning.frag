// This pass draws flames, embers and smoke. All numbers here are chosen for the look.
#define SOFT_PARTICLE_SIZE
#include "lib/sprites.glsl"

in vec2 sprite;
flat in vec4 tint;
flat in vec4 particle;
flat in vec3 seed;
flat in vec3 sun;

const vec3 FIRELIGHT = vec3(1.0, 0.26, 0.03);
const float FLAME_ALPHA = 0.8;  // Soot hides what is behind it.

// Soot glows red where it is coolest, and yellow-white where it is hottest.
vec3 heatColor(float heat) {
    float green = 0.06 + 0.62 * heat * heat + 0.1 * heat;
    float blue = 0.004 + 0.2 * heat * heat * heat * heat;
    return vec3(1.0, green, blue) * (0.8 + 0.7 * heat);
}

// `detail` is 0 for a flame so small on the screen that a soft dot will do.
vec4 flame(float detail) {
    float heat = 0.6 * fadeOut(0.2, 1.0, length(sprite));
    if (detail > 0.0)
        heat = mix(heat, flameSprite(sprite, seed), detail);
    heat *= 0.35 + 0.65 * tint.a;
    return vec4(heatColor(heat), FLAME_ALPHA) * smoothstep(0.02, 0.3, heat)
        * min(2.0 * tint.a, 0.85);
}

vec4 smoke(float firelight) {
    vec2 ball = smokeSprite(sprite, seed, sun);
    vec3 fromBelow = FIRELIGHT * firelight * (0.45 - 0.3 * sprite.y);
    return vec4(tint.rgb * ball.y + fromBelow, 1.0) * ball.x * tint.a;
}

void main() {
    fragColor = vec4(0.0);
    float depth = particle.x, softness = particle.y, kind = particle.z;
    float shown = softParticleFade(depth, softness);
    if (shown > 0.0) {
        vec4 light;
        if (kind == FLAMES)
            light = flame(particle.w);
        else if (kind == EMBERS)
            light = tint * fadeOut(0.1, 1.0, length(sprite));
        else
            light = smoke(particle.w);
        if (light.a > 0.0)
            fragColor = behindFog(depth, light * shown);
    }
}
