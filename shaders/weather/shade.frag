// This pass darkens the ground in the cloud's shadow, in the gloom under the cloud, and where rain
// wets it. All numbers here are chosen for the look.
#define VOLUME_SIZE
#include "weather/ray.glsl"
#include "weather/cloud.glsl"
#include "weather/sun.glsl"
#include "lib/ground.glsl"
#include "lib/volume_output.glsl"

const float DIRECT_SUN = 0.55;  // This is the sun's share of the light on level ground.
const float WET_ALBEDO = 0.62;
const float TALL_CLOUD_M = 2500.0;  // A taller cloud also casts a shadow from its middle.

// Returns the shadow of the cloud's slice at this share of its thickness.
float shadowAt(vec3 ground, float height) {
    float rise_m = feature_base_m + height * feature_cloud_m - ground.z;
    vec3 point = ground + vec3(towardSun(), 1.0) * rise_m;
    vec2 footprint = footprintAt(point.xy);
    float inside = underTop(point, footprint) + 0.25 * cloudBillows(point).x;
    // Neighbours' shares of one shadow multiply to the whole of it.
    float shadow = smoothstep(-0.08, 0.16, inside) * cloudShare(footprint);
    return rise_m > 0.0 && inBounds(point.xy) ? shadow : 0.0;
}

float lightUnderCloud(vec3 ground, vec2 footprint) {
    const float LOW_SLICE = 0.12, MIDDLE_SLICE = 0.5;
    float shadow = shadowAt(ground, LOW_SLICE);
    if (feature_cloud_m > TALL_CLOUD_M)
        shadow = max(shadow, shadowAt(ground, MIDDLE_SLICE));
    float gloom = smoothstep(0.0, feature_cloud_edge_m, footprint.x);
    gloom = gloom * step(ground.z, cloudMiddle_m()) * cloudShare(footprint);
    return pow(1.0 - DIRECT_SUN, shadow) * pow(min(1.8 * daylight(), 1.0), gloom);
}

void main() {
    float depth = sceneDepth(), light = 1.0;
    if (depth < SKY_DEPTH) {
        startRay();
        startPattern();
        vec3 ground = start + advance * depth;
        vec2 footprint = footprintAt(ground.xy) * float(inBounds(ground.xy));
        if (feature_cloud_m > 0.0)
            light = lightUnderCloud(ground, footprint);
        float wet = min(
            5.0 * atHeight(feature_rain_share, ground.z) * weatherStrength(footprint), 1.0);
        light *= onWater() ? 1.0 : pow(WET_ALBEDO, wet * step(ground.z, feature_top_m));
    }
    writeVolume(vec4(0.0, 0.0, 0.0, (1.0 - light) * feature_color.a), vec3(0.0), vec3(0.0));
}
