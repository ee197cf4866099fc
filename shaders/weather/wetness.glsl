// This file says how wet the ground is. The numbers are chosen for the look.
#include "weather/cell.glsl"

const float SOAKING_RAIN = 0.2;

// Returns how hard it rains on a point, from 0 to about 1.
float rainOn(vec3 ground, vec2 footprint) {
    float rain = atHeight(feature_rain_share, ground.z) * weatherStrength(footprint);
    return rain * fadeOut(feature_top_m, max(cloudTop_m(), feature_top_m) + 1.0, ground.z);
}

// Returns 0 on dry ground and 1 on soaked ground.
float wetness(vec3 ground, vec2 footprint) {
    return min(rainOn(ground, footprint) / SOAKING_RAIN, 1.0);
}

const float GLOSS_GONE_PIXEL_M = 0.2;  // Gloss and puddles fade out as pixels grow to this size.

// Returns x = 1 in a puddle, and y = 1 in it and on its soaked rim. The ground must be level.
// Heavier rain fills more of them.
vec2 puddleAt(vec2 fromAnchor, float rain, float pixel_m) {
    const float TILE_M = 64.0, DRY_LEVEL = 0.2, FULL_LEVEL = 0.35, SHORE = 0.014, RIM = 0.07;
    float scale = exp2(-round(log2(TILE_M / metresPerUnit())));
    vec2 tiles = fract(feature_anchor * scale) + fromAnchor * scale;
    float bed = dot(noiseAt(tiles).gba, vec3(0.52, 0.34, 0.03));
    bed += 0.11 * noiseAt(3.0 * tiles.yx).b;
    float level = mix(DRY_LEVEL, FULL_LEVEL, min(rain, 1.0)), shore = SHORE + 0.1 * pixel_m;
    return fadeOut(vec2(level - shore), level + shore + vec2(0.0, RIM), vec2(bed));
}
