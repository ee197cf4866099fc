// This file gives what water shows from far away: gusts that roughen it, slicks that smooth it,
// and plumes of silt. The numbers are chosen for the look.
#include "water/level.glsl"

struct Patches {
    float roughness;  // It scales the wind's mean square slope, and is 1 on average.
    float silt;       // It runs from 0 to 1.
    float lines;      // It is 1 where currents meet and gather foam.
};

Patches windPatches(vec2 fromEye, float pixel_m, float shore_m) {
    const float FINEST_TEXEL_M = 0.1, TEXEL_PIXELS = 0.75;
    const float LEE_M = 120.0;  // Water is calmer this near a shore.
    PatternScale scale = patternScale(min(TEXEL_PIXELS * pixel_m, 8.0 + 0.22 * pixel_m));
    float mostRepeats = patternScale(FINEST_TEXEL_M).repeats;
    if (scale.repeats >= mostRepeats)
        scale = PatternScale(mostRepeats, 0.0);
    vec4 patterns = patternsAt(fromEye, scale.repeats, GUST_DRIFT_M_S), finer = patterns;
    if (scale.finer > 0.0)
        finer = patternsAt(fromEye, 4.0 * scale.repeats, GUST_DRIFT_M_S);
    vec2 shares = sqrt(vec2(1.0 - scale.finer, scale.finer));
    vec2 noise = (patterns.ra - 0.5) * shares.x + (finer.ra - 0.5) * shares.y;
    // Slicks are tens of metres wide and more, and a strong wind breaks them up.
    float texel_m = tileSize_m() / (scale.repeats * float(PATTERN_TEXELS));
    vec2 wide = smoothstep(0.3, 2.5, vec2(texel_m, 0.25 * texel_m));
    float slick = dot(vec2(patterns.g, finer.g) * wide, shares * shares);
    slick /= 1.0 + 60.0 * feature_whitecaps;
    float lee = 1.0 - smoothstep(0.0, LEE_M, shore_m + LEE_M * noise.x);
    float contrast = (2.6 + 2.0 * feature_gustiness) / (1.0 + 2.0 * feature_whitecaps);
    contrast *= 0.65 + 0.35 * smoothstep(0.5, 12.0, pixel_m);  // Small gusts are weak.
    float roughness = exp2(contrast * noise.x) * (1.0 + 0.3 * feature_gustiness);
    roughness *= (1.0 - 0.85 * slick) * (1.0 - 0.45 * lee);
    float lines = smoothstep(0.35, 0.9, dot(vec2(patterns.g, finer.g), shares * shares));
    return Patches(roughness, clamp(0.5 + noise.y, 0.0, 1.0), lines);
}
