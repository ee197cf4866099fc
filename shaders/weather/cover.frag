// Snow on the ground and on roofs. It slides off steep faces, and does not lie on water.
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/ground.glsl"
#include "lib/terrain.glsl"
#include "lib/output.glsl"

const float HIDING_CM = 3.0;  // this much hides level ground
const float SLIDES_FROM = 0.87, SLIDES_ALL = 0.5;  // cosines of 30° and 60°

// The terrain's own, except on whatever stands on it.
vec3 surfaceNormal(vec3 ground, float depth) {
    vec3 drawn = groundNormal(depth, metresPerUnit());
    Terrain terrain = terrainAt(anchor + ground.xy);
    float error_m = 2.0 + (4.0 * pixelSize(depth) + terrainTexelSize() * min(4.0 * length(terrain.slope), 3.0)) * metresPerUnit();
    bool standsOnIt = ground.z + feature_heights_m.x > terrain.height_m + error_m || (drawn.z < 0.01 && length(terrain.slope) < 0.15);
    return terrain.known && !standsOnIt ? normalize(vec3(-terrain.slope, 1.0)) : drawn;
}

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    if (depth >= SKY_DEPTH || onWater())
        return;
    startRay();
    vec3 ground = start + advance * depth;
    vec2 spot = footprintAt(ground.xy);
    if (spot.x <= 0.0 || !inBounds(ground.xy) || ground.z > feature_top_m + feature_cloud_m)
        return;
    vec3 normal = surfaceNormal(ground, depth);
    float patches = surfaceDetailNoise(feature_anchor, ground.xy + vec2(0.8, 0.6) * ground.z / metresPerUnit(), depth);
    float depth_cm = (feature_snow_cm.x + feature_snow_cm.y * max(clock.x + clock.y, 0.0));
#ifdef MAPPED
    depth_cm *= pow(spot.y, 1.0 / EXTINCTION_POWER);
    spot.y = 1.0;
#endif
    float lying = min(depth_cm / HIDING_CM, 1.3) * smoothstep(0.0, feature_edge_m, spot.x);
    lying *= smoothstep(SLIDES_ALL, SLIDES_FROM, normal.z + 0.2 * (patches - 0.5));
    lying *= smoothstep(-60.0, 60.0, ground.z - feature_snow_line_m + 90.0 * (patches - 0.5));
    float covered = smoothstep(0.0, 0.55, lying * 1.15 - 0.75 * patches) * spot.y;
    float sun = max(dot(normal, toSun), 0.0) * (0.7 + 0.3 * sceneBrightness());
    vec3 light = 0.7 * sun * sun * mix(sunlight, vec3(1.0), 0.6) + vec3(0.33, 0.38, 0.46) * (0.4 + 0.6 * normal.z) * (0.85 + 0.3 * patches);
    // The shade that a cloud lays over it would turn it grey, where the eye still sees white.
    light *= mix(1.0, 1.55, feature_cover);
    fragColor = withLayerOpacity(vec4(light, 1.0) * covered * feature_color.a);
}
