// The ground darkens in the cloud's shadow, in the gloom under it, and where rain wets it.
#define VOLUME_SIZE
#include "weather/ray.glsl"
#include "weather/cloud.glsl"
#include "weather/sun.glsl"
#include "lib/ground.glsl"
#include "lib/volume_output.glsl"

const float DIRECT_SUN = 0.55;  // its share of the light on level ground
const float WET_ALBEDO = 0.62;

float shadowAt(vec3 ground, float height) {
    float rise_m = feature_base_m + height * feature_cloud_m - ground.z;
    vec3 point = ground + vec3(towardSun(), 1.0) * rise_m;
    vec2 spot = footprintAt(point.xy);
    float depth = underTop(point, spot) + 0.25 * cloudBillows(point).x;
#ifdef MAPPED
    spot.y = 1.0;
#endif
    // Neighbours' shares of one shadow multiply to the whole of it.
    return rise_m > 0.0 && inBounds(point.xy) ? smoothstep(-0.08, 0.16, depth) * spot.y : 0.0;
}

void main() {
    float depth = sceneDepth(), light = 1.0;
    if (depth < SKY_DEPTH) {
        startRay();
        startPattern();
        vec3 ground = start + advance * depth;
        vec2 spot = footprintAt(ground.xy) * float(inBounds(ground.xy));
        if (feature_cloud_m > 0.0) {
            float shadow = shadowAt(ground, 0.12);
            if (feature_cloud_m > 2500.0)
                shadow = max(shadow, shadowAt(ground, 0.5));
            float gloom = smoothstep(0.0, feature_cloud_edge_m, spot.x) * step(ground.z, feature_base_m + 0.5 * feature_cloud_m);
#ifndef MAPPED
            gloom *= spot.y;
#endif
            light = pow(1.0 - DIRECT_SUN, shadow) * pow(min(1.8 * daylight(), 1.0), gloom);
        }
        float wet = min(5.0 * atHeight(feature_rain_share, ground.z) * presence(spot), 1.0) * step(ground.z, feature_top_m);
        light *= onWater() ? 1.0 : pow(WET_ALBEDO, wet);
    }
    writeVolume(vec4(0.0, 0.0, 0.0, (1.0 - light) * feature_color.a), vec3(0.0), vec3(0.0));
}
