// This pass draws flames, embers and smoke. All numbers here are chosen for the look.
#define SOFT_PARTICLE_SIZE
#include "lib/sprites.glsl"
#include "lib/flame.glsl"
#include "lib/puff.glsl"

in vec2 sprite;
flat in vec4 look;
flat in vec3 particle;
flat in vec3 seed;

#ifdef MAP_VIEW
const float SMOKE_SHARE = 0.1;  // A map must show the front through its smoke.
#else
const float SMOKE_SHARE = 1.0;
#endif

// `look` holds the fuel, the added heat, the share of detail and the mipmap level.
vec4 flame() {
    const float ALPHA = 0.75, FOOT = 0.14;
    float up = 0.5 + 0.5 * sprite.y, detail = look.z;
    // A flame that is too small on the screen to show its shape is a soft dot.
    float middle = fadeOut(0.1, 0.85, length(sprite));
    vec2 shape = vec2(0.32 + 0.24 * middle, middle * clamp(1.0 + look.x / 1.5, 0.0, 1.0));
    if (detail > 0.0) {
        // The turbulence is drawn out toward the top, as the gas speeds up.
        vec2 field = vec2(sprite.x, sqrt(up + 0.15));
        vec2 tongues = flameSprite(vec2(sprite.x, up), field, seed, look.x, look.w);
        // The foot is ragged, as its cooler parts start higher.
        float foot = FOOT * (0.25 * sprite.x * sprite.x + 1.5 * max(0.75 - tongues.x, 0.0));
        tongues.y *= smoothstep(0.0, FOOT, up - foot);
        shape = mix(shape, tongues, detail);
    }
    return flameLight(ALPHA * blackBody(shape.x + look.y), ALPHA, shape.y, skyBehind(particle.x));
}

// `look` holds its light and how much of it is left.
vec4 ember() {
    float cover = look.a * fadeOut(0.1, 1.0, length(sprite));
    return flameLight(look.rgb, 1.0, cover, skyBehind(particle.x));
}

void main() {
    fragColor = vec4(0.0);
    float depth = particle.x, softness = particle.y, kind = particle.z;
    float shown = softParticleFade(depth, softness);
    if (shown > 0.0) {
        vec4 light;
        if (kind == FLAMES)
            light = flame();
        else if (kind == EMBERS)
            light = ember();
        else
            light = SMOKE_SHARE * puffSprite(sprite, seed);
        if (light.a > 0.0)
            fragColor = behindFog(depth, light * shown);
    }
}
