// This file marches a ray through the cloud, and lights it. Lengths with no unit are in multiples
// of the cloud's scale. All numbers here are chosen for the look or for speed.
#include "weather/march.glsl"
#include "weather/cloud.glsl"

#ifdef FROM_RASTER
#define MOST_CLOUD_STEPS int(selectByQuality(40.0, 52.0, 64.0))
#else
#define MOST_CLOUD_STEPS int(selectByQuality(20.0, 28.0, 36.0))
#endif
const float COARSE_BUMPS = 0.42, FINE_BUMPS = 0.12;  // The two noises move the surface this far.
const float HIGHEST_BUMP = 0.14;
const float SHADOW_STEP = 0.16;  // One sample, this far toward the sun, gives the self-shadow.

// This describes a point near the cloud.
struct CloudSample {
    vec3 point;
    float underSmoothTop;
    float bump;
    float aboveBase;
    float belowCeiling;
};

// These stay the same along a ray.
struct CloudLighting {
    vec3 shadowOffset;
    float silverLining;  // Thin edges glow when they are seen against the sun.
    float tallness;      // It runs from 0 to 1.
};

CloudLighting cloudLighting() {
    const float TALL_FROM_M = 2000.0, TALLEST_M = 6000.0, LINING_SHARPNESS = 6.0;
    vec3 sunward = vec3(inverse(footprintToMetres()) * toSun.xy, toSun.z);
    float cosine = dot(normalize(vec3(footprintToMetres() * advance.xy, advance.z)), toSun);
    return CloudLighting(
        sunward * (SHADOW_STEP * feature_cloud_scale_m),
        pow(max(cosine, 0.0), LINING_SHARPNESS),
        smoothstep(TALL_FROM_M, TALLEST_M, feature_cloud_m));
}

// Returns how far the point lies inside the bumpy top, the base and the ceiling.
float insideCloud(CloudSample at) {
    const float BASE_LIFT = 0.05, BASE_BUMPINESS = 0.7, CEILING_DROP = 0.1;
    float overBase = 2.0 * at.aboveBase - BASE_LIFT + BASE_BUMPINESS * at.bump;
    float underCeiling = 2.0 * at.belowCeiling - CEILING_DROP + at.bump;
    return min(at.underSmoothTop + at.bump, min(overBase, underCeiling));
}

float sunInCloud(CloudSample at, CloudLighting lighting) {
    const float SHADOW_DENSITY = 7.0, SHADOW_BIAS = 0.1, LINING_DENSITY = 9.0;
    const float DARK_BASE = 0.3;  // The sun fades over this height, unless it shines from low down.
    vec3 sunward = at.point + lighting.shadowOffset;
    float shadow = underTop(sunward, footprintAt(sunward.xy));
    shadow += COARSE_BUMPS * cloudBillows(sunward).x;
    shadow = max(min(shadow, 2.0 * (at.belowCeiling - SHADOW_STEP * toSun.z)) + SHADOW_BIAS, 0.0);
    float lift = at.aboveBase + DARK_BASE * (1.0 - toSun.z) - 0.1 * lighting.tallness
        + 0.5 * at.bump;
    float lining = lighting.silverLining * exp(-LINING_DENSITY * (at.underSmoothTop + at.bump));
    return exp(-SHADOW_DENSITY * shadow) * smoothstep(0.0, DARK_BASE, lift) + lining;
}

// The sky's light is dimmed by the cloud overhead, and bumps catch more of it than hollows.
float skyInCloud(CloudSample at, CloudLighting lighting) {
    const float BODY_WEIGHT = 1.9, LOW_COLUMN_WEIGHT = 0.25, TALL_COLUMN_WEIGHT = 0.3;
    const float SKY_LIGHT = 0.62, SKY_ON_BUMPS = 0.55;
    float body_m = max(at.underSmoothTop + 0.5 * at.bump, 0.0) * feature_cloud_m * BODY_WEIGHT;
    float column_m = feature_cloud_m - at.aboveBase * feature_cloud_scale_m;
    float overhead_m = body_m
        + (LOW_COLUMN_WEIGHT + TALL_COLUMN_WEIGHT * lighting.tallness) * column_m;
    return daylightUnder(overhead_m) * (SKY_LIGHT + SKY_ON_BUMPS * at.bump);
}

// Returns the light from the sun and from the sky.
vec2 cloudLight(CloudSample at, CloudLighting lighting) {
    const float SUN_LIGHT = 0.72, SKY_LOST_IN_SUN = 0.45;
    float sun = sunInCloud(at, lighting), sky = skyInCloud(at, lighting);
    return vec2(SUN_LIGHT * sun, sky * (1.0 - SKY_LOST_IN_SUN * min(sun, 1.0)));
}

// Returns the extinction in one metre. A larger cloud is less dense.
float cloudExtinction(float inside) {
    const float EDGE_SHARPNESS = 14.0;
    const float USUAL_SCALE_M = 900.0, USUAL_OPTICAL_DEPTH = 22.0;
    float density = min(inside * EDGE_SHARPNESS, 1.0);
    return density * USUAL_OPTICAL_DEPTH / sqrt(feature_cloud_scale_m * USUAL_SCALE_M);
}

// The least stride grows with distance, and so as to reach the far side in the steps that are left.
float leastStride(float depth, float end, float scale, float stepsLeft) {
    // They weigh scale and depth.
    const vec2 FINEST = vec2(0.035, 0.006), COARSEST = vec2(0.1, 0.05);
    float finest = selectByQuality(1.7, 1.25, 1.0) * (FINEST.x * scale + FINEST.y * depth);
    float needed = 2.5 * (end - depth) / (stepsLeft * stepsLeft + 1.5);
    return max(finest, min(needed, COARSEST.y * depth + COARSEST.x * scale));
}

Scattering marchCloud() {
    // Outside the cloud, the ray leaps by a share of its distance from the surface.
    const float LEAP_SHARE = 0.55, LONGEST_LEAP = 0.6;
    Scattering sum = CLEAR;
    vec2 depths = intersectBox(feature_base_m, feature_base_m + feature_cloud_m);
    if (depths.y <= depths.x || feature_cloud_m <= 0.0)
        return sum;
    float scale_m = feature_cloud_scale_m, scale = scale_m / metresPerDepth;
    CloudLighting lighting = cloudLighting();
    float depth = depths.x, inside = -1.0;
    for (int i = 0; i < MOST_CLOUD_STEPS && depth < depths.y && sum.moments.x < OPAQUE; i++) {
        float least = leastStride(depth, depths.y, scale, float(MOST_CLOUD_STEPS - i));
        float leap = min(-LEAP_SHARE * inside, LONGEST_LEAP) * scale * float(i > 0);
        float far = min(depth + max(least, leap), depths.y);
        vec3 point = start + advance * mix(depth, far, jitter);
        vec2 footprint = footprintAt(point.xy);
        float underSmoothTop = underTop(point, footprint);
        inside = underSmoothTop + HIGHEST_BUMP;
        if (inside > 0.0) {
            vec2 billows = cloudBillows(point);
            float bump = COARSE_BUMPS * billows.x + FINE_BUMPS * billows.y;
            float aboveBase = (point.z - feature_base_m) / scale_m;
            float belowCeiling = feature_cloud_m / scale_m - aboveBase;
            CloudSample at = CloudSample(point, underSmoothTop, bump, aboveBase, belowCeiling);
            inside = insideCloud(at);
            if (inside > 0.0) {
                float extinction = cloudExtinction(inside) * cloudShare(footprint);
                float opticalDepth = extinction * (far - depth) * metresPerDepth;
                addStep(sum, opticalDepth, depth, far, cloudLight(at, lighting));
            }
        }
        depth = max(far, mix(depth, far, jitter) + clearAhead(footprint));
    }
    return sum;
}
