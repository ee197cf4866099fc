// This file shapes the cloud, as fields that are positive inside it and change by about 1 over its
// scale. All numbers here are chosen for the look.
#include "weather/cell.glsl"

const float BILLOWS_PER_PATTERN = 8.0;

// Returns the field as seen from above. The noise takes all values equally often, so the cloud
// covers the share of the sky that was asked for.
float cloudBody(vec2 fromAnchor, vec2 footprint) {
    const float OUTSIDE = -0.2;
    const float EXTRA_COVER = 0.04;
    const float CLOSES_FROM_COVER = 0.8;
    float inside = clamp(footprint.x / feature_cloud_edge_m, 0.0, 1.0);
    inside *= min(2.0 * cloudShare(footprint), 1.0);
    // A closed deck has no holes and a gentler top.
    float closed = smoothstep(CLOSES_FROM_COVER, 1.0, feature_cover);
    float gaps = 1.0 - noiseAt(patternAt(fromAnchor)).r;
    float gapDepth = mix(1.0, 0.2 + 0.45 * inside, closed);
    return mix(OUTSIDE, feature_cover + EXTRA_COVER, inside) - gaps * gapDepth;
}

// Returns the body that the cloud needs to reach this share of its thickness.
float bodyNeeded(float height) {
#ifdef FROM_RASTER
    return height * 0.95;
#else
    // A low cloud is a dome. A tall one is a tower that spreads into an anvil.
    const float TOWER_FROM_M = 3500.0, FULL_TOWER_M = 6000.0;
    const float ANVIL_BASE = 0.6, ANVIL_WIDEST = 0.88;
    float dome = (0.1 * height + 0.9 * height * height) * (0.35 + 0.65 * feature_cover);
    float narrowing = 0.45 * smoothstep(0.0, 0.4, height);
    float spreading = 0.6 * smoothstep(ANVIL_BASE, ANVIL_WIDEST, height);
    float tower = narrowing - spreading + 5.0 * max(height - ANVIL_WIDEST, 0.0);
    return mix(dome, tower, smoothstep(TOWER_FROM_M, FULL_TOWER_M, feature_cloud_m));
#endif
}

// Returns how far a point lies under the cloud's smooth top.
float underTop(vec3 point, vec2 footprint) {
    float height = (point.z - feature_base_m) / feature_cloud_m;
    return cloudBody(point.xy, footprint) - bodyNeeded(height);
}

// Returns coarse and fine noise around 0, which roughens that top.
vec2 cloudBillows(vec3 point) {
    vec3 tiles = vec3(patternAt(point.xy), point.z * heightToScene.x * feature_tiles_per_unit);
    return billowsAt(tiles * BILLOWS_PER_PATTERN) - 0.5;
}
