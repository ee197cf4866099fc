// This file describes one feature's weather. A point is xy from the feature's anchor, and metres
// above its lowest ground. A footprint is the result of weatherAt(): the metres in from the edge,
// and the feature's share of the weather there. With FROM_RASTER, a raster gives the rain, and
// that share is the rain's extinction as a share of the greatest. With WHOLE_SCENE, the one
// feature has no edge.
#include "lib/light.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/noise.glsl"
#include "lib/time.glsl"

const float MELTING_M = 300.0;  // Snow turns to rain over this fall below the freezing level.
const float HALF_LIGHT_CLOUD_M = 1100.0;  // So thick a cloud passes half of the daylight.
const float FAR_INSIDE_M = 1e6;
// Weather for the whole scene reaches this far from the eye.
#ifdef MAP_VIEW
const float REACH_M = 4e7;
#else
const float REACH_M = 4e5;
#endif

// Returns the vertical exaggeration. A cloud's base follows it, but its shape does not.
float cloudStretch() { return heightToScene.x / uprightScale; }

float cloudTop_m() { return feature_base_m + feature_cloud_m / cloudStretch(); }

float cloudMiddle_m() { return 0.5 * (feature_base_m + cloudTop_m()); }

// Returns how far a storm's anvil may reach beyond the feature's bounds, in scene units.
float anvilMargin() { return ANVIL_REACH * feature_storm_m / metresPerUnit(); }

#if defined(VERTEX_STAGE) || defined(FEATURES_UNSHARED)
// Loads a feature, and fits it to the view.
void loadWeather(int index) {
    loadFeature(index);
    // The automatic gap between the highest ground and the cloud is not exaggerated either.
    float sunk_m = feature_clearance_m * (1.0 - 1.0 / cloudStretch());
    feature_top_m -= sunk_m;
    feature_base_m -= sunk_m;
    feature_heights_m.y = feature_heights_m.x + max(feature_top_m, cloudTop_m());
#ifdef WHOLE_SCENE
    float reach = REACH_M / metresPerUnit();
    feature_anchor = sceneOrigin.xy;
    feature_bounds = vec4(-anchorFromEye(feature_anchor) - reach, vec2(2.0 * reach));
#endif
}
#endif

#ifdef WHOLE_SCENE
vec2 weatherAt(vec2 fromAnchor) { return vec2(FAR_INSIDE_M, 1.0); }
#else
vec2 weatherAt(vec2 fromAnchor) {
    // A tile repeats its rim beyond its bounds, so the distance from them is taken off.
    vec2 halfSize = 0.5 * feature_bounds.zw;
    vec2 beyond = max(abs(fromAnchor - feature_bounds.xy - halfSize) - halfSize, 0.0);
    return footprintAt(fromAnchor) - vec2(length(footprintToMetres() * beyond), 0.0);
}
#endif

// Returns a share that falls to 0 at the end of the whole scene's weather, at a level distance.
float shareWithinReach(float distance_) {
#ifdef WHOLE_SCENE
    return fadeOut(0.5 * REACH_M, 0.9 * REACH_M, distance_ * metresPerUnit());
#else
    return 1.0;
#endif
}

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

// Returns how much of this feature's weather there is, from 0 to 1.
float weatherStrength(vec2 footprint) {
    return smoothstep(0.0, feature_edge_m, footprint.x) * footprint.y;
}

// Returns the share of daylight that passes this much cloud.
float daylightUnder(float cloud_m) { return 1.0 / (1.0 + cloud_m / HALF_LIGHT_CLOUD_M); }

// Returns the ground's light under this feature's cloud, where that is at its full height.
float daylight() { return mix(1.0, daylightUnder(feature_cloud_m), feature_cover * feature_cover); }

// Returns that light as it looks to an eye that has got used to the gloom.
float seenDaylight() {
    const float ADAPTED_POWER = 0.55;
    // It is more used to it at dusk.
    return pow(daylight(), ADAPTED_POWER * min(0.4 + levelLight().g + darkness, 1.0));
}

// Returns the colour of the sun's and the sky's light once a cloud has mixed them.
vec3 diffuseDaylight() {
    const float GREYING = 0.75;
    const vec3 TINT = vec3(0.9, 0.99, 1.13), LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
    vec3 light = levelLight();
    return TINT * mix(light, vec3(dot(light, LUMINANCE)), GREYING);
}

// The layout of clouds and curtains is fixed in the air, and drifts with it.
vec2 layoutOrigin;

void startLayout() {
    vec2 drift = inverse(footprintToMetres()) * feature_wind_m_s * feature_tiles_per_unit;
    vec2 drifted = vec2(cycle(drift.x), cycle(drift.y));
    layoutOrigin = fract(feature_anchor * feature_tiles_per_unit) - drifted;
}

// Returns a point's place in tiles of that layout.
vec2 tilesAt(vec2 fromAnchor) { return layoutOrigin + fromAnchor * feature_tiles_per_unit; }
