// This file describes one feature's weather. A point is xy from the feature's anchor, and metres
// above its lowest ground. A footprint is the result of footprintAt(): the metres in from the edge,
// and the feature's share of the weather there. With FROM_RASTER, a raster gives the rain, and
// that share is the rain's extinction as a share of the greatest.
#include "lib/view.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/noise.glsl"
#include "lib/time.glsl"

const float MELTING_M = 300.0;  // Snow turns to rain over this fall below the freezing level.
const float HALF_LIGHT_CLOUD_M = 1100.0;  // So thick a cloud passes half of the daylight.

// Blends a pair's values below and above the freezing level.
float atHeight(vec2 pair, float height_m) {
    return mix(pair.x, pair.y, clamp((height_m - feature_freezing_m) / MELTING_M + 1.0, 0.0, 1.0));
}

#ifdef FROM_RASTER
float cloudShare(vec2 footprint) { return 1.0; }

// Returns the rate of rain as a share of the heaviest.
float rateShare(vec2 footprint) { return pow(max(footprint.y, 0.0), 1.0 / EXTINCTION_POWER); }
#else
float cloudShare(vec2 footprint) { return footprint.y; }
#endif

float cloudMiddle_m() { return feature_base_m + 0.5 * feature_cloud_m; }

// Returns how much of this feature's weather there is, from 0 to 1.
float weatherStrength(vec2 footprint) {
    return smoothstep(0.0, feature_edge_m, footprint.x) * footprint.y;
}

// Returns the share of daylight that passes this much cloud.
float daylightUnder(float cloud_m) { return 1.0 / (1.0 + cloud_m / HALF_LIGHT_CLOUD_M); }

// Returns the ground's light under this feature's cloud, where that is at its full height.
float daylight() { return mix(1.0, daylightUnder(feature_cloud_m), feature_cover * feature_cover); }

// The pattern of clouds and curtains is fixed in the air, and drifts with it.
vec2 patternOrigin;

void startPattern() {
    vec2 drift = inverse(footprintToMetres()) * feature_wind_m_s * feature_tiles_per_unit;
    vec2 drifted = vec2(cycle(drift.x), cycle(drift.y));
    patternOrigin = fract(feature_anchor * feature_tiles_per_unit) - drifted;
}

vec2 patternAt(vec2 fromAnchor) { return patternOrigin + fromAnchor * feature_tiles_per_unit; }
