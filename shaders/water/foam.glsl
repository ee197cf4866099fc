// This file gives the foam of realistic water. An amount of foam is the share that it covers.
// The numbers set the look.
#include "water/waves.glsl"

// Thin foam is bubbles under the surface, which take on the water's colour.
vec3 foamColor(float cover) {
    const vec3 WHITE = vec3(0.84, 0.9, 0.95);
    return mix(0.45 * WHITE + 0.6 * sqrt(feature_shallow_color.rgb), WHITE, min(1.3 * cover, 1.0));
}

// Returns the amount of foam on and behind breaking crests.
float whitecaps(Waves waves, float share) {
    const float TRAIL_COVER = 0.2;  // Foam covers this share of a group of breaking waves.
    // Groups have Rayleigh's distribution, so this threshold gives the wanted share.
    float threshold = sqrt(-2.0 * log(clamp(share / TRAIL_COVER, 1e-9, 0.6)));
    float group = length(waves.folding) + 1e-6;
    float excess = group + 0.25 * waves.ripples - threshold;
    // This is the share of a period since the crest passed.
    float age = 0.25 - 0.25 * waves.folding.x / group;
    age = fract((waves.folding.y > 0.0 ? age : 1.0 - age) + 0.02);
    float trail = smoothstep(0.0, 0.02, age) * (1.0 - age) * (1.0 - age) * (1.0 - age);
    // A thin film of older foam lies around the whole group.
    float film = 0.2 * smoothstep(-0.9, 0.7, excess) * min(20.0 * share + 0.3, 1.0);
    return max(smoothstep(-0.1, 0.9, excess) * trail, film);
}

// Returns the cover of an amount of foam, which opens into lace as it thins.
float lace(vec2 fromEye, float pixel_m, float amount) {
    const float SOFTNESS = 0.33;
    float finestTexel_m = 0.004 + 0.0015 * feature_height_m;
    PatternScale scale = patternScale(max(0.33 * pixel_m, finestTexel_m));
    vec2 noise = mix(patternsAt(fromEye, scale.repeats, 0.0).ba,
        patternsAt(fromEye, 4.0 * scale.repeats, 0.0).ba, scale.finer);
    // Thin foam gathers in clumps.
    amount *= 1.0 + 3.0 * (noise.y - 0.5) * max(1.0 - amount, 0.0);
    float web = 0.5 + (noise.x - 0.5) * inversesqrt(1.0 - 2.0 * scale.finer * (1.0 - scale.finer));
    float cover = smoothstep(0.0, 2.0 * SOFTNESS, amount * (1.0 + SOFTNESS) - clamp(web, 0.0, 1.0)
        + SOFTNESS * min(4.0 * amount, 1.0));
    return cover * clamp(0.35 + 0.9 * min(amount, 0.85) - 0.5 * web, 0.0, 1.0);
}

// Returns the amount of old foam, which a gale draws out into streaks along the wind.
float windStreaks(vec2 fromEye, float pixel_m, float share) {
    const float STRETCH = 8.0, REPEATS = 256.0;
    vec2 uv = vec2(textureUv(fromEye, REPEATS / STRETCH).x, textureUv(fromEye, REPEATS).y);
    vec4 patterns = textureLod(waterPatterns, uv, 0.0);
    float shown = 1.0 - smoothstep(0.01, 0.06, pixel_m / feature_wavelength_m);
    float streak = smoothstep(0.6, 0.0, patterns.b) * smoothstep(0.2, 0.7, patterns.r);
    return min(2.5 * share, 0.2) * streak * shown;
}

// Returns the cover of whitecaps whose waves are too small to see: specks that come and go.
float specks(vec2 fromEye, float pixel_m, float share) {
    const float LIFE_PERIODS = 1.5;
    PatternScale scale = patternScale(0.2 * pixel_m);
    vec4 coarse = patternsAt(fromEye, scale.repeats, 0.0);
    vec4 fine = patternsAt(fromEye, 4.0 * scale.repeats, 0.0);
    float now = cycle(1.0 / (LIFE_PERIODS * feature_period_s));
    vec2 lives = 1.0 + vec2(phasor(now + 9.0 * coarse.a).x, phasor(now + 9.0 * fine.a).x);
    vec2 dots = max(vec2(coarse.b, fine.b) - 0.8, 0.0) * 50.0 * lives;  // Their mean is 1.
    // A pixel that holds many whitecaps shows only their mean.
    float contrast = min(0.14 * feature_wavelength_m / pixel_m, 1.0);
    const float FOAM_ALBEDO = 0.5;  // Most of a whitecap is thin, old foam.
    return FOAM_ALBEDO * share * mix(1.0, mix(dots.x, dots.y, scale.finer), contrast);
}
