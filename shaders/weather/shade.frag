// This pass darkens the ground in the cloud's shadow, in the gloom under the cloud, and where rain
// wets it. All numbers here are chosen for the look.
#define VOLUME_SIZE
#include "weather/ray.glsl"
#include "weather/cloud_shadow.glsl"
#include "weather/wetness.glsl"
#include "lib/ground.glsl"
#include "lib/volume_output.glsl"

const float WET_ALBEDO = 0.62;
const float SNOW_BRIGHTENING = 0.2;
const float SHADOW_DEPTH = 0.85;  // A cloud lets the rest of the sun's light through.

// Returns the distance in from an edge that is as ragged as the rain's, and as far in.
float raggedInside_m(vec2 ground, float inside_m) {
    const float RAGGED_TILES = 4.0, DEEPEST_BAY = 0.55;  // The second is in widths of the edge.
    vec4 noise = noiseAt(RAGGED_TILES * tilesAt(ground));
    float bay = smoothstep(0.15, 0.85, 0.75 * noise.g + 0.25 * noise.b);
    return inside_m - DEEPEST_BAY * bay * feature_cloud_edge_m * feature_patchiness;
}

float lightUnderCloud(vec3 ground, vec2 footprint, float depth) {
    float overhead = smoothstep(0.0, feature_cloud_edge_m, footprint.x) * cloudShare(footprint);
    overhead *= fadeOut(cloudMiddle_m(), cloudTop_m(), ground.z);
    // Light goes to and fro between snow and cloud, so there is less gloom over snow.
    float snowy = min(2.0 * atHeight(feature_snow_share, ground.z), 1.0);
    float light = pow(seenDaylight(), overhead * (1.0 - SNOW_BRIGHTENING * snowy));
#ifndef CLOSED_DECK
    // A closed deck's shadow is the gloom itself.
    float shadow = cloudShadow(ground, texelAt(depth));
    shadow *= 1.0 - overhead * feature_cover * feature_cover;
    light *= pow(1.0 - SHADOW_DEPTH * sunShare(pointAt(screenPixel(), depth)), shadow);
#endif
    return light;
}

void main() {
    float depth = sceneDepth(), light = 1.0;
    startRay();
    startCloud();
    // Under the sky, level ground goes on beyond the terrain.
    if (depth >= SKY_DEPTH && hazePerUnit > 0.0 && advance.z < 0.0 && start.z > 0.0)
        depth = -start.z / advance.z;
    if (depth < SKY_DEPTH) {
        vec3 ground = start + advance * depth;
        vec2 footprint = weatherAt(ground.xy);
#if !defined(WHOLE_SCENE) && !defined(FROM_RASTER)
        footprint.x = raggedInside_m(ground.xy, footprint.x);
#endif
        if (feature_cloud_m > 0.0)
            light = lightUnderCloud(ground, footprint, depth);
        light *= onWater() ? 1.0 : pow(WET_ALBEDO, wetness(ground, footprint));
        light = mix(1.0, light, shareWithinReach(depth * length(advance.xy)));
        if (hazePerUnit > 0.0)  // The clear air in front of the ground is not darkened.
            light = mix(1.0, light, hazePassed(pointAt(screenPixel(), depth)).g);
    }
    writeVolume(vec4(0.0, 0.0, 0.0, (1.0 - light) * feature_color.a), vec3(0.0), vec3(0.0));
}
