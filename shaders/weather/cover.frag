// This pass lays snow on the ground and on roofs. It slides off steep faces, and does not lie on
// water. All numbers here are chosen for the look.
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/ground.glsl"
#include "lib/terrain.glsl"
#include "lib/output.glsl"

const float HIDING_CM = 3.0;  // This much snow hides level ground.
const float SLIDES_FROM = 0.87, SLIDES_ALL = 0.5;  // These are the cosines of 30 and 60 degrees.
const float SNOW_LINE_BLUR_M = 60.0, SNOW_LINE_RAGGEDNESS_M = 90.0;
const vec3 SKY_ON_SNOW = vec3(0.33, 0.38, 0.46);
// A cloud's shade would turn snow grey where the eye still sees white, so it is brightened.
const float OVERCAST_GAIN = 1.55;

// Returns the terrain's normal, or the drawn one on whatever stands on the terrain.
vec3 surfaceNormal(vec3 ground, float depth) {
    const float LEAST_ERROR_M = 2.0, MESH_ERROR_PIXELS = 4.0, GENTLE_SLOPE = 0.15;
    vec3 drawn = groundNormal(depth, metresPerUnit());
    Terrain terrain = terrainAt(anchor + ground.xy);
    float slopeError = terrainTexelSize() * min(4.0 * length(terrain.slope), 3.0);
    float error = MESH_ERROR_PIXELS * pixelSize(depth) + slopeError;
    float error_m = LEAST_ERROR_M + error * metresPerUnit();
    bool isAbove = ground.z + feature_heights_m.x > terrain.height_m + error_m;
    bool isWall = drawn.z < 0.01 && length(terrain.slope) < GENTLE_SLOPE;
    return terrain.known && !(isAbove || isWall) ? normalize(vec3(-terrain.slope, 1.0)) : drawn;
}

// Returns the share of the pixel that snow covers.
float snowCover(vec3 ground, vec2 footprint, vec3 normal, float patches) {
    float depth_cm = feature_snow_cm.x + feature_snow_cm.y * max(clock.x + clock.y, 0.0);
#ifdef FROM_RASTER
    depth_cm *= rateShare(footprint);
#endif
    float lying = min(depth_cm / HIDING_CM, 1.3) * smoothstep(0.0, feature_edge_m, footprint.x);
    lying *= smoothstep(SLIDES_ALL, SLIDES_FROM, normal.z + 0.2 * (patches - 0.5));
    float aboveLine_m = ground.z - feature_snow_line_m + SNOW_LINE_RAGGEDNESS_M * (patches - 0.5);
    lying *= smoothstep(-SNOW_LINE_BLUR_M, SNOW_LINE_BLUR_M, aboveLine_m);
    return smoothstep(0.0, 0.55, lying * 1.15 - 0.75 * patches) * cloudShare(footprint);
}

vec3 snowLight(vec3 normal, float patches) {
    float sun = max(dot(normal, toSun), 0.0) * (0.7 + 0.3 * sceneBrightness());
    vec3 direct = 0.7 * sun * sun * mix(sunlight, vec3(1.0), 0.6);
    vec3 ambient = SKY_ON_SNOW * (0.4 + 0.6 * normal.z) * (0.85 + 0.3 * patches);
    return (direct + ambient) * mix(1.0, OVERCAST_GAIN, feature_cover);
}

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    if (depth >= SKY_DEPTH || onWater())
        return;
    startRay();
    vec3 ground = start + advance * depth;
    vec2 footprint = footprintAt(ground.xy);
    if (footprint.x <= 0.0 || !inBounds(ground.xy) || ground.z > feature_top_m + feature_cloud_m)
        return;
    vec3 normal = surfaceNormal(ground, depth);
    // The noise shifts with height, or it would run down walls in stripes.
    vec2 sheared = ground.xy + vec2(0.8, 0.6) * ground.z / metresPerUnit();
    float patches = surfaceDetailNoise(feature_anchor, sheared, depth);
    float covered = snowCover(ground, footprint, normal, patches);
    fragColor = withLayerOpacity(vec4(snowLight(normal, patches), 1.0) * covered * feature_color.a);
}
