// One feature's weather. A point is xy from its anchor, and metres above its lowest ground.
#include "lib/view.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/noise.glsl"
#include "lib/time.glsl"

const float MELTING_M = 300.0;

// Between a pair's values below and above the freezing level.
float atHeight(vec2 pair, float height_m) {
    return mix(pair.x, pair.y, clamp((height_m - feature_freezing_m) / MELTING_M + 1.0, 0.0, 1.0));
}

// How much of this feature's weather there is at a spot of its tile.
float presence(vec2 spot) { return smoothstep(0.0, feature_edge_m, spot.x) * spot.y; }

// The share of daylight that passes this much cloud.
float daylightUnder(float cloud_m) { return 1.0 / (1.0 + cloud_m / 1100.0); }

// The ground's light under this feature's cloud, where that is at its full height.
float daylight() { return mix(1.0, daylightUnder(feature_cloud_m), feature_cover * feature_cover); }

// The pattern of clouds and curtains is fixed in the air, and drifts with it.
vec2 patternOrigin;

void startPattern() {
    vec2 drift = inverse(footprintToMetres()) * feature_wind_m_s * feature_tiles_per_unit;
    patternOrigin = fract(feature_anchor * feature_tiles_per_unit) - vec2(cycle(drift.x), cycle(drift.y));
}

vec2 patternAt(vec2 fromAnchor) { return patternOrigin + fromAnchor * feature_tiles_per_unit; }
