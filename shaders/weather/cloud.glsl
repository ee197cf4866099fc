// The cloud's shape, as fields that are positive inside it and change by about 1 over its scale.
#include "weather/cell.glsl"

const float BILLOWS_PER_PATTERN = 8.0;

// Seen from above. The pattern takes all values equally often, so it covers the share asked for.
float cloudBody(vec2 fromAnchor, vec2 spot) {
    float inside = clamp(spot.x / feature_cloud_edge_m, 0.0, 1.0);
#ifndef MAPPED
    inside *= min(2.0 * spot.y, 1.0);
#endif
    float closed = smoothstep(0.8, 1.0, feature_cover);
    // A closed deck has no holes and a gentler top.
    float layout_ = 1.0 - noiseAt(patternAt(fromAnchor)).r;
    return mix(-0.2, feature_cover + 0.04, inside) - layout_ * mix(1.0, 0.2 + 0.45 * inside, closed);
}

// The body that it takes to reach this share of the thickness. A tall cloud spreads into an anvil.
float bodyNeeded(float height) {
    float heap = (0.1 * height + 0.9 * height * height) * (0.35 + 0.65 * feature_cover);
    float tower = 0.45 * smoothstep(0.0, 0.4, height) - 0.6 * smoothstep(0.6, 0.88, height) + 5.0 * max(height - 0.88, 0.0);
#ifdef MAPPED
    return height * 0.95;
#else
    return mix(heap, tower, smoothstep(3500.0, 6000.0, feature_cloud_m));
#endif
}

// How far a point lies under the cloud's smooth top.
float underTop(vec3 point, vec2 spot) {
    return cloudBody(point.xy, spot) - bodyNeeded((point.z - feature_base_m) / feature_cloud_m);
}

vec2 cloudBillows(vec3 point) {
    return billowsAt(vec3(patternAt(point.xy), point.z * heightToScene.x * feature_tiles_per_unit) * BILLOWS_PER_PATTERN) - 0.5;
}
