#define SOFT_PARTICLE_SIZE
#include "lib/sprites.glsl"

in vec2 sprite;
flat in vec4 tint;
flat in vec4 particle;
flat in vec3 seed;
flat in vec3 sun;

const vec3 FIRELIGHT = vec3(1.0, 0.26, 0.03);

// Soot glows red where it is coolest and yellow-white where hottest, and hides what is behind it.
vec4 flame() {
    float heat = 0.6 * fadeOut(0.2, 1.0, length(sprite));
    if (particle.w > 0.0)
        heat = mix(heat, flameSprite(sprite, seed), particle.w);
    heat *= 0.35 + 0.65 * tint.a;
    vec3 light = vec3(1.0, 0.06 + 0.62 * heat * heat + 0.1 * heat, 0.004 + 0.2 * heat * heat * heat * heat) * (0.8 + 0.7 * heat);
    return vec4(light, 0.8) * smoothstep(0.02, 0.3, heat) * min(2.0 * tint.a, 0.85);
}

vec4 smoke() {
    vec2 ball = smokeSprite(sprite, seed, sun);
    return vec4(tint.rgb * ball.y + FIRELIGHT * particle.w * (0.45 - 0.3 * sprite.y), 1.0) * ball.x * tint.a;
}

void main() {
    fragColor = vec4(0.0);
    float shown = softParticleFade(particle.x, particle.y);
    if (shown > 0.0) {
        vec4 light;
        if (particle.z == FLAMES)
            light = flame();
        else if (particle.z == EMBERS)
            light = tint * fadeOut(0.1, 1.0, length(sprite));
        else
            light = smoke();
        if (light.a > 0.0)
            fragColor = behindFog(particle.x, light * shown);
    }
}
