// This file shapes the cloud, as a field that is positive inside it and changes by about 1 over
// one unit. The unit is the cloud's scale. A point has xy from the feature's anchor, and z from
// the cloud's base. All numbers here are chosen for the look.
#include "weather/cell.glsl"

uniform sampler2D cloudLayout;  // See effects/weather/cloud_layout.py.

const float BILLOWS_PER_TILE = 36.0;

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
    // They are turned, so that their cells do not line up in level rows. With thirds, they still
    // repeat wherever the layout does.
    const mat3 TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) / 3.0;
    return TURN * tiles * BILLOWS_PER_TILE + vec3(0.0, 0.0, 0.25 * phase);
}

// Returns the field as seen from above. The layout takes all values equally often, so the cloud
// covers the share of the sky that was asked for.
float cloudBody(vec4 plan, vec2 footprint) {
    const float OUTSIDE = -0.15, CLOSES_FROM_COVER = 0.8;
    const float EROSION_GAIN = 1.05;  // It makes up for what the billows take from the base.
    const vec2 CLOSED_GAPS = vec2(0.4, 0.6);  // These are their depths at its edge and within.
    float inside = clamp(footprint.x / feature_cloud_edge_m, -0.3, 1.0);
    inside *= min(2.0 * cloudShare(footprint), 1.0);
    float closed = smoothstep(CLOSES_FROM_COVER, 1.0, feature_cover);
    float gapDepth = mix(1.0, mix(CLOSED_GAPS.x, CLOSED_GAPS.y, inside), closed);
    return mix(OUTSIDE, EROSION_GAIN * feature_cover, inside) - (1.0 - plan.r) * gapDepth;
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
// Returns the distance in from a storm's rim, in its radii, with the storm enlarged by `spread`.
// A feature with room for several storms takes them from the layout.
float stormCore(vec2 point, float spread) {
    float own = feature_has_cells > 0.0 ? 1.0 : spread;
    float core = weatherAt(point * (cloudUnit / own)).x * own / feature_storm_m;
    if (feature_has_cells > 0.0) {
        float spacing = 1.0 / (STORMS_PER_TILE * feature_tiles_per_unit * cloudUnit);
        core = min(core, spread - layoutAt(point).b * spacing / stormRadius);
    }
    return core;
}

// Returns the field of a tower that leans downwind, and ends in a dome above its anvil. It is
// broadest at its foot, and is built of turrets.
float towerAt(vec3 point, float height) {
    const float LEAN = 0.3, FOOT = 0.24, NARROWING = 0.42, STEEPNESS = 0.7;
    const float DOME_FROM = 0.84, DOME_CURVE = 24.0, LOBES = 1.7, LOBE_SIZE = 0.25;
    float core = stormCore(point.xy - stormShear * (LEAN * (height - 0.2)), 1.0);
    float dome = max(height - DOME_FROM, 0.0);
    float narrowed = FOOT + NARROWING * min(height, 0.6) + DOME_CURVE * dome * dome;
    float tower = (core - narrowed) * stormRadius;
    if (tower > -0.5 * LOBES) {
        float lobe = billowsAt(LOBE_SIZE * billowTiles(point, 0.0)).x - 0.5;
        tower += LOBES * lobe * smoothstep(0.0, FOOT, core);
    }
    return STEEPNESS * tower;
}

// Returns the field of an anvil: a wedge that is deep over the tower, and frays out downwind.
// `depth` is 0 at its rim, and 1 where it is deepest.
float anvilAt(vec3 point, float height, out float depth) {
    const float SPREAD = 1.6, RIM = 0.1, TOP = 0.9, SAG = 0.07, RIM_STEEPNESS = 0.3;
    const float FIBRES = 0.35, FOLDS = 0.09;
    const vec2 DEPTH = vec2(0.1, 0.13);  // It grows with the distance in, and with its square.
    const vec2 FIBRE_TILES = vec2(0.012, 0.075);  // These are along the wind and across it.
    vec2 blown = point.xy - stormShear, along = normalize(stormShear);
    vec2 fibre = vec2(dot(point.xy, along), dot(point.xy, vec2(-along.y, along.x))) * FIBRE_TILES;
    vec2 noise = noiseAt(fibre).gb - 0.5;
    float within = stormCore(blown, SPREAD) - RIM;
    within -= FIBRES * (noise.x + 0.4 * noise.y) * smoothstep(-RIM, 0.15, within);
    depth = clamp(within, 0.0, 1.0);
    float folds = FOLDS * (noise.x + 0.25 * noise.y) * depth;
    float top = TOP - SAG * (1.0 - depth) * (1.0 - depth) + 0.3 * folds;
    float underside = top - max(within, 0.0) * (DEPTH.x + DEPTH.y * depth) + folds;
    float slab = min(top - height, height - underside) * cloudThickness;
    return min(slab, RIM_STEEPNESS * within * stormRadius);
}

void addStorm(inout Shape shape, vec3 point) {
    const float ANVIL_FROM = 0.4, FLARE = 0.4;
    const vec2 ANVIL_ROUGHNESS = vec2(0.06, 0.42);  // Pouches hang from its deepest part.
    float height = point.z / cloudThickness;
    shape.inside = max(shape.inside, towerAt(point, height));
    // Lower down, this only keeps a ray from leaping past the anvil.
    float anvil = (height - ANVIL_FROM) * cloudThickness - FLARE, joint = 0.0;
    if (height > ANVIL_FROM) {
        float depth;
        anvil = anvilAt(point, height, depth);
        float icy = smoothstep(-0.3, 0.1, anvil - shape.inside) * smoothstep(0.45, 0.65, height);
        shape.roughness = mix(1.0, mix(ANVIL_ROUGHNESS.x, ANVIL_ROUGHNESS.y, depth), icy);
        // The two are joined smoothly, so that the tower flares into the anvil.
        joint = max(FLARE - abs(shape.inside - anvil), 0.0) * smoothstep(0.4, 0.6, height)
            * fadeOut(0.75, 0.85, height);
    }
    shape.inside = max(shape.inside, anvil) + joint * joint * (0.25 / FLARE);
}
#endif

Shape shapeAt(vec3 point) {
    const float STORM_HEAPS = 0.45;  // The heaps around a tower reach this share of its height.
    vec4 plan = layoutAt(point.xy);
    vec2 footprint = weatherAt(point.xy * cloudUnit);
    float height = point.z / (cloudThickness * (stormRadius > 0.0 ? STORM_HEAPS : 1.0));
    float heap = cloudBody(plan, footprint) - bodyNeeded(height, plan);
    Shape shape = Shape(heap, 1.0, plan.a, footprint);
#ifdef STORMS
    if (stormRadius > 0.0) {
        shape.inside = max(heap, -1.0);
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

// Returns the width of a texel at a depth. It is the same while the camera moves.
float texelAt(float depth) { return pixelSize(depth) * min(volumeStep, 2.0) / cloudUnit; }

// Returns how much of the cloud is drawn as a flat sheet, where a texel is this wide.
float farShare(float texel) {
#ifdef FROM_RASTER
    return 0.0;
#else
    const float FAR_FROM = 0.07, FAR_FULL = 0.2;
    return stormRadius > 0.0 ? 0.0 : smoothstep(FAR_FROM, FAR_FULL, texel);
#endif
}

// Returns how blurred the single heaps are, from 0 to 1.
float farBlur(float texel) { return smoothstep(0.15, 1.3, texel); }

// Returns cloudBody() as seen from afar. As heaps blur, the fields that they gather in show.
float farBody(vec2 point, vec2 footprint, float texel) {
    const float FIELD_SCALE = 0.125, FIELD_CONTRAST = 0.8, FRAY_SCALE = 3.0, FRAYING = 0.22;
    float scale = FIELD_SCALE * feature_tiles_per_unit, blur = farBlur(texel);
    vec2 tiles = fract(feature_anchor * scale) + point * (cloudUnit * scale);
    float fields = textureLod(cloudLayout, tiles, 0.0).r - 0.5;
    vec4 plan = layoutAt(point);
    fields *= FIELD_CONTRAST * smoothstep(0.1, 0.5, texel);
    plan.r = clamp(0.5 + (plan.r - 0.5) * (1.0 - 0.85 * blur) + fields, 0.0, 1.0);
    // Smaller heaps fray the edges, for as long as they are larger than a texel.
    float frayed = textureLod(cloudLayout, FRAY_SCALE * tilesAt(point * cloudUnit).yx, 0.0).r - 0.5;
    return cloudBody(plan, footprint) + FRAYING * frayed * fadeOut(0.2, 0.6, texel);
}

// Returns the share of a texel that such a body covers.
float farCover(float body, float texel) {
    float soft = 0.08 + 0.3 * farBlur(texel);
    return smoothstep(-soft, soft, body);
}
