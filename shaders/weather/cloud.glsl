// This file shapes the cloud, as a field that is positive inside it and changes by about 1 over
// one unit. The unit is the cloud's scale. A point has xy from the feature's anchor, and z from
// the cloud's base. All numbers here are chosen for the look.
#include "weather/cell.glsl"

uniform sampler2D cloudLayout;  // See effects/weather/cloud_layout.py.

const float BILLOWS_PER_TILE = 32.0;

// startCloud() sets these.
float cloudUnit;       // It is in scene units.
float cloudUnitsPerM;  // This is for heights.
float cloudThickness;
float stormRadius;     // It is 0 for a cloud that is no thunderstorm.
vec2 stormShear;       // The anvil is blown this far.

void startCloud() {
    startLayout();
    cloudUnit = feature_cloud_scale_m / metresPerUnit();
    cloudUnitsPerM = cloudStretch() / feature_cloud_scale_m;
    cloudThickness = feature_cloud_m / feature_cloud_scale_m;
    stormRadius = feature_storm_m / feature_cloud_scale_m;
    // The wind is stronger aloft, so an anvil has a side even over a calm.
    const vec2 WESTERLY_M_S = vec2(0.5, 0.01);
    const float SHEAR_RADII = 0.65;
    vec2 downwind = inverse(footprintToMetres()) * (feature_wind_m_s + WESTERLY_M_S);
    stormShear = normalize(downwind) * (SHEAR_RADII * stormRadius);
}

vec3 toCloudPoint(vec3 point) {
    return vec3(point.xy / cloudUnit, (point.z - feature_base_m) * cloudUnitsPerM);
}

// This describes the cloud at a point, before the billows roughen it.
struct Shape {
    float inside;
    float roughness;  // It is 1 in heaped cloud, and less in the ice of an anvil.
    float phase;      // It shifts the billows from place to place, so that they do not repeat.
    vec2 footprint;
};

vec4 layoutAt(vec2 point) { return textureLod(cloudLayout, tilesAt(point * cloudUnit), 0.0); }

// Returns a point's place in the tiles of the billows.
vec3 billowTiles(vec3 point, float phase) {
    float tilesPerUnit = cloudUnit * feature_tiles_per_unit;
    vec3 tiles = vec3(layoutOrigin, 0.0) + point * tilesPerUnit;
    // They are slanted, so that their cells do not line up in level rows.
    tiles = vec3(tiles.x + 0.4 * tiles.z, tiles.y - 0.3 * tiles.z, tiles.z + 0.25 * tiles.x);
    return tiles * BILLOWS_PER_TILE + vec3(0.0, 0.0, 0.4 * phase);
}

// Returns the field as seen from above. The layout takes all values equally often, so the cloud
// covers the share of the sky that was asked for.
float cloudBody(vec4 plan, vec2 footprint) {
    const float OUTSIDE = -0.15, EXTRA_COVER = 0.0, CLOSES_FROM_COVER = 0.8;
    const vec2 CLOSED_GAPS = vec2(0.4, 0.6);  // These are their depths at its edge and within.
    float inside = clamp(footprint.x / feature_cloud_edge_m, -0.3, 1.0);
    inside *= min(2.0 * cloudShare(footprint), 1.0);
    float closed = smoothstep(CLOSES_FROM_COVER, 1.0, feature_cover);
    float gapDepth = mix(1.0, mix(CLOSED_GAPS.x, CLOSED_GAPS.y, inside), closed);
    return mix(OUTSIDE, feature_cover + EXTRA_COVER, inside) - (1.0 - plan.r) * gapDepth;
}

// Returns the body that a heap needs to reach this share of its thickness.
float bodyNeeded(float height, vec4 plan) {
#ifdef FROM_RASTER
    return height * 0.95;
#else
    // Heaps grow higher in some parts of the sky than in others.
    const vec2 LEAST_AND_MOST = vec2(1.7, 0.9);
    float stunted = mix(LEAST_AND_MOST.x, LEAST_AND_MOST.y, plan.g);
    return height * (0.15 + 0.85 * abs(height)) * (0.2 + 0.75 * feature_cover) * stunted;
#endif
}

#ifdef STORMS
// Returns 1 in the middle of a storm, 0 at its rim, and less beyond. A feature with room for
// several storms takes them from the layout.
float stormCore(vec2 point) {
    float core = weatherAt(point * cloudUnit).x / feature_storm_m;
    if (feature_has_cells > 0.0) {
        float spacing = 1.0 / (STORMS_PER_TILE * feature_tiles_per_unit * cloudUnit);
        core = min(core, 1.0 - layoutAt(point).b * spacing / stormRadius);
    }
    return core;
}

// Adds a tower that leans downwind, with a dome that overshoots its flat anvil.
void addStorm(inout Shape shape, vec3 point) {
    const float LEAN = 0.22, FOOT = 0.3, TAPER = 0.16, DOME_FROM = 0.8, DOME_CURVE = 9.0;
    const float ANVIL_FROM = 0.4, ANVIL_TOP = 0.9, ANVIL_RIM = -0.62, ANVIL_SAG = 0.035;
    const vec2 ANVIL_DEPTH = vec2(0.075, 0.06);  // It grows with the distance in, and its square.
    const float ANVIL_ROUGHNESS = 0.1, LOBES = 1.5, LOBE_SIZE = 0.25;
    float height = point.z / cloudThickness, dome = max(height - DOME_FROM, 0.0);
    float core = stormCore(point.xy - stormShear * (LEAN * (2.0 * height - 1.4)));
    float tower = (core - FOOT - TAPER * height - DOME_CURVE * dome * dome) * stormRadius;
    if (tower > -0.5 * LOBES)
        tower += LOBES * (billowsAt(LOBE_SIZE * billowTiles(point, 0.0) + 0.3).x - 0.5);
    shape.inside = max(shape.inside, 0.7 * tower);
    float anvil = (height - ANVIL_FROM - 0.2) * cloudThickness;
    if (height > ANVIL_FROM) {
        float within = stormCore(point.xy - stormShear) - ANVIL_RIM, held = max(within, 0.0);
        float top = ANVIL_TOP - ANVIL_SAG * max(1.0 - within, 0.0);
        float underside = top - held * (ANVIL_DEPTH.x + ANVIL_DEPTH.y * held);
        anvil = min(top - height, height - underside) * cloudThickness;
        anvil = min(anvil, 0.16 * within * stormRadius);
        float icy = smoothstep(-0.15, 0.1, anvil - shape.inside);
        shape.roughness = mix(1.0, ANVIL_ROUGHNESS, icy);
    }
    shape.inside = max(shape.inside, anvil);
}
#endif

Shape shapeAt(vec3 point) {
    const float STORM_HEAPS = 0.36;  // The heaps around a tower reach this share of its height.
    vec4 plan = layoutAt(point.xy);
    vec2 footprint = weatherAt(point.xy * cloudUnit);
    float height = point.z / (cloudThickness * (stormRadius > 0.0 ? STORM_HEAPS : 1.0));
    float heap = cloudBody(plan, footprint) - bodyNeeded(height, plan);
    Shape shape = Shape(heap, 1.0, plan.a, footprint);
#ifdef STORMS
    if (stormRadius > 0.0) {
        shape.inside = max(heap, -1.0) * 0.6;
        addStorm(shape, point);
    }
#endif
    return shape;
}

// Returns how far the large billows push the surface out.
float coarseBump(vec3 tiles) {
    const vec2 WEIGHTS = vec2(0.42, 0.17);
    return dot(billowsAt(tiles) - 0.5, WEIGHTS);
}

// Returns the field with its bumps, cut off by the flat base and by the ceiling.
float insideCloud(vec3 point, Shape shape, float bump) {
    const float BASE_LIFT = 0.07, BASE_BUMPINESS = 0.55, CEILING_DROP = 0.1;
    float overBase = 2.0 * point.z - BASE_LIFT + BASE_BUMPINESS * bump;
    float underCeiling = 1.5 * (cloudThickness - point.z) - CEILING_DROP + 0.6 * bump;
    return min(shape.inside + shape.roughness * bump, min(overBase, underCeiling));
}
