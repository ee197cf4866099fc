// This file marches a ray through fog, and through the haze of falling rain and snow.
// physics/precipitation.py gives their extinction. All numbers here are chosen for the look or for
// speed. The haze is "capped" if it reaches up to a cloud, and otherwise has a soft top of its own.
#include "weather/march.glsl"
#include "weather/cloud_shadow.glsl"

const float CURTAINS_PER_TILE = 4.0;

// Returns the number of steps, which is less far away.
int hazeSteps(float near, float across) {
#ifdef FROM_RASTER
    return int(selectByQuality(24.0, 32.0, 32.0));
#else
    const int LEAST_STEPS = 3;
    const float STEP_PER_DEPTH = 0.02, STEP_TILES = 0.001;
    float stride = STEP_PER_DEPTH * near + STEP_TILES / feature_tiles_per_unit;
    int most = int(selectByQuality(7.0, 12.0, 16.0));
    return clamp(int(across / stride) + LEAST_STEPS, LEAST_STEPS, most);
#endif
}

// Returns how far curtains of rain or snow lean downwind, in scene units for each metre of fall.
vec2 curtainLean() {
    const float LEAST_RAIN_M_S = 4.0, SNOW_M_S = 3.0;  // At true speeds they would lie too flat.
    const float WIND_SHARE = 0.4;
    float rain_m_s = max(feature_drop_m_s, LEAST_RAIN_M_S);
    float fall_m_s = mix(rain_m_s, SNOW_M_S, step(feature_rain_share.x, 0.0));
    vec2 wind = inverse(footprintToMetres()) * feature_wind_m_s;
    return wind * (WIND_SHARE / fall_m_s) * feature_patchiness;
}

// Returns the share of the full height at which an uncapped fog ends.
float fogTop(vec4 noise) {
    const vec3 DIPS = vec3(0.32, 0.1, 0.04);  // They run from the coarsest noise to the finest.
    return 1.0 - DIPS.x * noise.g * noise.g - DIPS.y * noise.b - DIPS.z * noise.a;
}

// Returns the density, around 1. `height` is 1 at the fog's top.
float hazeDensity(vec2 footprint, vec4 noise, float height, bool capped) {
    const float SOFT_TOP_FROM = 0.8;
    const float PATCH_CONTRAST = 5.4, BETWEEN_PATCHES = 0.2;
    float raggedInside_m = footprint.x * (0.4 + 1.2 * noise.g);
    float density = weatherStrength(vec2(raggedInside_m, footprint.y));
#ifndef FROM_RASTER
    // Rain falls in shafts from under the cloud's body, not from its rim.
    const float SHAFTS_FROM = 0.3, SHAFTS_FULL = 1.4;  // They are in widths of the cloud's edge.
    float inside = footprint.x / feature_cloud_edge_m;
    float streaks = 0.9 * (noise.g + noise.b - 1.0) * min(inside, 0.6);
    float shaft = smoothstep(SHAFTS_FROM, SHAFTS_FULL, inside + streaks);
    density *= capped ? mix(1.0, shaft * shaft, feature_patchiness) : 1.0;
#endif
    density *= capped ? 1.0 : fadeOut(SOFT_TOP_FROM, 1.0, height);
    float patches = PATCH_CONTRAST * noise.b * noise.b * noise.g + BETWEEN_PATCHES;
    return density * mix(1.0, patches, feature_patchiness);
}

// Returns the diffuse daylight in the haze under a cloud, before the cloud dims it.
float lightUnderCap(float height_m) {
    const float AT_GROUND = 0.56, LOST_AT_CLOUD = 0.14;
    float up = clamp(height_m / feature_top_m, 0.0, 1.0);
    return AT_GROUND - LOST_AT_CLOUD * up;
}

// Returns the light of a fog with a top of its own, as weather/march.glsl counts it.
vec3 lightInFog(vec4 noise, float height) {
    const vec3 DEEP = vec3(0.0, 0.0, 0.62), ON_TOP = vec3(0.0, 0.55, 0.2);
    const float HOLLOW_SHADE = 0.6, LEAST_SUN = 0.5;
    float sun = (1.15 - HOLLOW_SHADE * noise.g) * mix(LEAST_SUN, 0.85, max(toSun.z, 0.0));
    return mix(DEEP, ON_TOP + vec3(sun, 0.0, 0.0), smoothstep(0.5, 1.0, height));
}

// Returns the haze in one step, which is exact where it is the same everywhere.
Scattering evenHaze(vec2 depths) {
    const float SEEN_DEPTH = 0.8;  // Its light comes from about this optical depth.
    Scattering sum = CLEAR;
    float opticalDepth = feature_extinction.x * (depths.y - depths.x) * metresPerDepth;
    float seen = mix(depths.x, depths.y, SEEN_DEPTH / (opticalDepth + 2.0 * SEEN_DEPTH));
    float light = seenDaylight() * lightUnderCap(start.z + advance.z * seen);
    addStep(sum, opticalDepth, depths.x, depths.y, vec3(0.0, 0.0, light));
    return sum;
}

Scattering marchHaze() {
    const float INTO_CLOUD = 0.1;  // It is a share of the cloud's scale.
    const float GLOOM_FROM = -0.6, GLOOM_FULL = 0.7;  // They are in widths of the cloud's edge.
    const float SUNBEAM = 0.3, STREAKS = 0.9;
    float top_m = feature_top_m, densest = max(feature_extinction.x, feature_extinction.y);
    bool capped = feature_capped > 0.0;
    float high_m = capped ? top_m + INTO_CLOUD * feature_cloud_scale_m / cloudStretch() : top_m;
    vec2 depths = intersectBox(sceneDepth() < SKY_DEPTH ? -top_m : 0.0, high_m, 0.0);
    float across = depths.y - depths.x;
    if (across <= 0.0 || densest <= 0.0)
        return CLEAR;
#ifdef EVEN_HAZE
    return evenHaze(depths);
#else
    Scattering sum = CLEAR;
    int steps = hazeSteps(depths.x, across);
    // Steps crowd together where the ray enters a thick haze.
    float crowding = clamp(0.25 * log2(across * metresPerDepth * densest), 0.0, 1.0);
    vec2 lean = curtainLean();
    float near = depths.x, underCloud = seenDaylight();
    bool hasSunbeams = capped && feature_cover < 1.0;
    for (int i = 1; i <= steps && sum.moments.x < OPAQUE; i++) {
        float share = float(i) / float(steps);
        float far = depths.x + across * mix(share, share * share * share, crowding);
#ifdef FROM_RASTER
        // Showers are small and far apart, so the steps are short within them and leap between.
        const float STEP_M = 500.0, STEP_PER_DEPTH = 0.1, LATE_GROWTH = 6.0;
        float stride = min(STEP_PER_DEPTH * near + STEP_M / metresPerDepth, across / 3.0);
        far = min(near + stride * (1.0 + LATE_GROWTH * share * share * share), depths.y);
        if (near >= depths.y)
            break;
#endif
        vec3 point = start + advance * mix(near, far, jitter);
        vec2 footprint = weatherAt(point.xy);
        if (footprint.x > 0.0) {
            vec2 tiles = CURTAINS_PER_TILE * tilesAt(point.xy + lean * (point.z - top_m));
            vec4 noise = noiseAt(tiles * (capped ? 1.0 : 2.0));
            float height = point.z / (top_m * fogTop(noise));
            float density = hazeDensity(footprint, noise, height, capped);
            float gloom = smoothstep(GLOOM_FROM, GLOOM_FULL, footprint.x / feature_cloud_edge_m);
            vec3 light = vec3(0.0, 0.0, lightUnderCap(point.z));
            light *= 1.0 + STREAKS * feature_patchiness * (noise.b + 0.5 * noise.a - 0.75);
            light = mix(1.0, underCloud, gloom) * (capped ? light : lightInFog(noise, height));
            if (hasSunbeams)
                light.x = SUNBEAM * (1.0 - smoothShadow(point));
            float extinction = atHeight(feature_extinction, point.z) * density;
            addStep(sum, extinction * (far - near) * metresPerDepth, near, far, light);
        }
#ifdef FROM_RASTER
        far = max(far, mix(near, far, jitter) + clearAhead(footprint));
#endif
        near = far;
    }
    return sum;
#endif
}
