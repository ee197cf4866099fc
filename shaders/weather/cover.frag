// This pass lays snow on the ground and on roofs. It slides off steep faces, and does not lie on
// water. All numbers here are chosen for the look.
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/ground.glsl"
#include "lib/terrain.glsl"
#include "lib/output.glsl"

const float SLIDES_FROM = 0.87, SLIDES_ALL = 0.5;  // These are the cosines of 30 and 60 degrees.
const float SNOW_LINE_BLUR_M = 60.0, SNOW_LINE_RAGGEDNESS_M = 90.0;
const vec3 SNOW_ALBEDO = vec3(0.84, 0.86, 0.89);

// Returns the terrain's normal, or the drawn one on whatever stands on the terrain. w is 1 on that.
vec4 surfaceNormal(vec3 ground, float depth) {
    const float LEAST_ERROR_M = 2.0, MESH_ERROR_PIXELS = 4.0, GENTLE_SLOPE = 0.15;
    const float WALL_PIXEL_M = 1.0;  // The foot of a wall is too small to see in larger pixels.
    Terrain terrain = terrainAt(anchor + ground.xy);
    float slope = length(terrain.slope), pixel_m = pixelSize(depth) * metresPerUnit();
    float slopeError_m = terrainTexelSize() * metresPerUnit() * min(4.0 * slope, 3.0);
    float error_m = LEAST_ERROR_M + MESH_ERROR_PIXELS * pixel_m + slopeError_m;
    float above_m = ground.z + feature_heights_m.x - terrain.height_m;
    float standing = terrain.known ? smoothstep(error_m, 1.5 * error_m, above_m) : 1.0;
    bool mayBeWall = slope < GENTLE_SLOPE && pixel_m < WALL_PIXEL_M;
    vec3 normal = normalize(vec3(-terrain.slope, 1.0));
    if (standing > 0.0 || mayBeWall) {
        vec3 drawn = groundNormal(depth, metresPerUnit());
        standing = max(standing, float(mayBeWall) * fadeOut(0.3, 0.7, drawn.z));
        normal = normalize(mix(normal, drawn, standing));
    }
    return vec4(normal, standing);
}

// Returns the share of the pixel that snow covers.
float snowCover(vec3 ground, vec2 footprint, vec3 normal, float patches) {
    float depth_cm = feature_snow_cm.x + feature_snow_cm.y * max(clock.x + clock.y, 0.0);
#ifdef FROM_RASTER
    depth_cm *= rateShare(footprint);
#endif
    float lying = min(depth_cm / HIDING_CM, DEEPEST_COVER);
    lying *= smoothstep(0.0, feature_edge_m, footprint.x);
    lying *= smoothstep(SLIDES_ALL, SLIDES_FROM, normal.z + 0.3 * (patches - 0.5));
    float aboveLine_m = ground.z - feature_snow_line_m + SNOW_LINE_RAGGEDNESS_M * (patches - 0.5);
    lying *= smoothstep(-SNOW_LINE_BLUR_M, SNOW_LINE_BLUR_M, aboveLine_m);
    return smoothstep(0.0, 0.55, lying * 1.15 - 0.75 * patches) * cloudShare(footprint);
}

// Returns how much the drifts of one size face a direction, around 0. They fade with distance.
float driftsFacing(vec2 ground, vec2 direction, float tile_m, float pixel_m) {
    const float STEP_TILES = 0.008, GONE_PIXEL_TILES = 0.02;
    const vec3 WEIGHTS = vec3(1.0, 0.22, 0.05);
    float scale = exp2(-round(log2(tile_m / metresPerUnit())));
    vec2 tiles = fract(feature_anchor * scale) + ground * scale;
    float rise = dot(noiseAt(tiles).gba - noiseAt(tiles + STEP_TILES * direction).gba, WEIGHTS);
    return rise * fadeOut(0.0, GONE_PIXEL_TILES * tile_m, pixel_m);
}

// Returns the light on the snow. Under a closed cloud it comes from all around, and shows the
// relief less.
vec3 snowLight(vec3 ground, vec4 normal, float depth) {
    const float LARGE_DRIFTS_M = 250.0, SMALL_DRIFTS_M = 16.0, DRIFT_RELIEF = 0.7;
    const float OVERCAST_FLATNESS = 0.45;
    vec3 point = pointAt(screenPixel(), depth), light = groundLight(point);
    if (normal.w > 0.0)
        light = mix(light, lightAt(point, normal.xyz), normal.w);
    float overcast = feature_cover * feature_cover, pixel_m = pixelSize(depth) * metresPerUnit();
    vec3 even = diffuseDaylight() * (normal.z * (0.85 + 0.3 * dot(normal.xy, toSun.xy)));
    light = mix(light, even, OVERCAST_FLATNESS * overcast);
    if (pixel_m < 0.02 * LARGE_DRIFTS_M) {
        float facing = driftsFacing(ground.xy, toSun.xy, LARGE_DRIFTS_M, pixel_m)
            + driftsFacing(ground.xy, toSun.xy, SMALL_DRIFTS_M, pixel_m);
        light *= 1.0 + DRIFT_RELIEF * facing * (1.0 - 0.4 * overcast) * vec3(1.0, 0.9, 0.7);
    }
    return light;
}

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    if (depth >= SKY_DEPTH || onWater())
        return;
    startRay();
    vec3 ground = start + advance * depth;
    vec2 footprint = weatherAt(ground.xy);
    if (footprint.x <= 0.0 || ground.z > feature_top_m + feature_cloud_m)
        return;
    vec4 normal = surfaceNormal(ground, depth);
    // The noise shifts with height, or it would run down walls in stripes.
    vec2 sheared = ground.xy + vec2(0.8, 0.6) * ground.z / metresPerUnit();
    float patches = surfaceDetailNoise(feature_anchor, sheared, depth);
    float covered = snowCover(ground, footprint, normal.xyz, patches) * feature_color.a;
    vec4 snow = vec4(SNOW_ALBEDO * snowLight(ground, normal, depth), 1.0) * covered;
    fragColor = withLayerOpacity(inHaze(snow, pointAt(screenPixel(), depth)));
}
