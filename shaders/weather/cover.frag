// This pass lays snow on the ground and on roofs. It slides off steep faces, and does not lie on
// water. All numbers here are chosen for the look.
#define GROUND_ALBEDO_SIZE
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/ground.glsl"
#include "lib/terrain.glsl"
#include "lib/output.glsl"

const float SLIDES_FROM = 0.87, SLIDES_ALL = 0.5;  // These are the cosines of 30 and 60 degrees.
const float SNOW_LINE_BLUR_M = 60.0, SNOW_LINE_RAGGEDNESS_M = 90.0;
const float LEVEL_COVER = 1.45;  // It is enough to leave no patch bare.
const float SNOW_TOP_BLUR = 0.25;  // It is a share of the height from which the snow falls.
const float GONE_PIXEL_TILES = 0.02;  // Drifts fade out as a pixel grows to this share of a tile.
const vec3 SNOW_ALBEDO = vec3(0.86, 0.89, 0.93);
const float OVERCAST_TINT = 0.8;

// Returns the terrain's normal, or the drawn one on whatever stands on the terrain.
vec3 surfaceNormal(vec3 ground, float depth) {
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
    return normal;
}

// Returns the share of the pixel that snow covers.
float snowCover(vec3 ground, vec2 footprint, vec3 normal, float patches) {
    float depth_cm = feature_snow_cm.x + feature_snow_cm.y * max(clock.x + clock.y, 0.0);
#ifdef FROM_RASTER
    depth_cm *= rateShare(footprint);
#endif
    // A thin cover is an even dusting. Only where the cover ends does it break into patches.
    const float DUSTING_MOTTLE = 0.5;
    float bare = max(1.0 - depth_cm / HIDING_CM * (1.0 + DUSTING_MOTTLE * (patches - 0.5)), 0.0);
    float lying = LEVEL_COVER * smoothstep(0.0, feature_edge_m, footprint.x);
    lying *= smoothstep(SLIDES_ALL, SLIDES_FROM, normal.z + 0.3 * (patches - 0.5));
    float aboveLine_m = ground.z - feature_snow_line_m + SNOW_LINE_RAGGEDNESS_M * (patches - 0.5);
    lying *= smoothstep(-SNOW_LINE_BLUR_M, SNOW_LINE_BLUR_M, aboveLine_m);
    // None falls on ground that rises above the cloud.
    float aboveTop_m = ground.z - feature_top_m - feature_cloud_m;
    lying *= fadeOut(-SNOW_TOP_BLUR * feature_top_m, 0.0, aboveTop_m);
    float covered = smoothstep(0.0, 0.7, lying - 0.75 * patches) * (1.0 - bare * bare);
    return covered * cloudShare(footprint);
}

// Returns how much the drifts of one size face a direction, around 0. They fade with distance.
float driftsFacing(vec2 ground, vec2 direction, float tile_m, float pixel_m) {
    const float STEP_TILES = 0.008;
    const vec3 WEIGHTS = vec3(1.0, 0.22, 0.05);
    float scale = exp2(-round(log2(tile_m / metresPerUnit())));
    vec2 tiles = fract(feature_anchor * scale) + ground * scale;
    float rise = dot(noiseAt(tiles).gba - noiseAt(tiles + STEP_TILES * direction).gba, WEIGHTS);
    return rise * fadeOut(0.0, GONE_PIXEL_TILES * tile_m, pixel_m);
}

// Returns the snow's albedo, shaded by its drifts and, where the ground is unlit, by its slope.
vec3 snowAlbedo(vec3 ground, vec3 normal, float depth) {
    const float LARGE_DRIFTS_M = 250.0, SMALL_DRIFTS_M = 16.0, DRIFT_RELIEF = 0.8;
    const vec3 HOLLOW_TINT = vec3(1.0, 0.9, 0.7);  // Hollows lose the least blue.
    // Under a closed cloud the light is flat, and white hills would vanish. So slopes are shaded
    // as on a map.
    const float FACING_RELIEF = 0.5, STEEP_RELIEF = 1.1;
    const vec3 SHADE_TINT = vec3(1.0, 0.95, 0.84);
    float flatness = max(1.0 - lightsGround, feature_cover * feature_cover);
    float turned = STEEP_RELIEF * (1.0 - normal.z) - FACING_RELIEF * dot(normal.xy, sunBearing);
    vec3 shade = 1.0 - flatness * clamp(turned, -0.1, 0.6) * SHADE_TINT;
    float pixel_m = pixelSize(depth) * metresPerUnit();
    // From afar, woods and houses show through the snow, so the map's shapes stay readable.
    const float SHOWING = 0.45, SHOWS_FROM_M = 0.5, SHOWS_FULLY_M = 4.0;
    float showing = SHOWING * smoothstep(SHOWS_FROM_M, SHOWS_FULLY_M, pixel_m);
    shade *= mix(1.0, min(sceneBrightness(), 1.0), showing);
    if (pixel_m < GONE_PIXEL_TILES * LARGE_DRIFTS_M) {
        float facing = driftsFacing(ground.xy, sunBearing, LARGE_DRIFTS_M, pixel_m);
        if (pixel_m < GONE_PIXEL_TILES * SMALL_DRIFTS_M)
            facing += driftsFacing(ground.xy, sunBearing, SMALL_DRIFTS_M, pixel_m);
        // A low sun shows them best, and a closed cloud least.
        float relief = DRIFT_RELIEF * (1.4 - toSun.z) * (1.0 - 0.3 * feature_cover);
        shade *= 1.0 + relief * facing * HOLLOW_TINT;
    }
    // The cloud's light is cooler than the sun's.
    vec3 tint = diffuseDaylight() / levelLight();
    return SNOW_ALBEDO * shade * mix(vec3(1.0), tint / tint.b, OVERCAST_TINT * feature_cover);
}

// Returns the snow's albedo where a gale has scoured it, and the frosted ground shows in specks.
// The steeper a slope is and the more it faces the wind, the more of them there are.
vec3 scoured(vec3 albedo, vec3 normal, float patches) {
    const float BREEZE_M_S = 7.0, GALE_M_S = 16.0, WINDWARD = 0.5, MOST_BARE = 0.9;
    const vec3 FROSTED = vec3(0.085, 0.1, 0.115);
    float wind_m_s = length(feature_wind_m_s);
    float exposed = length(normal.xy) - WINDWARD * dot(normal.xy, feature_wind_m_s) / wind_m_s;
    exposed = smoothstep(0.05, 0.65, exposed) * smoothstep(BREEZE_M_S, GALE_M_S, wind_m_s);
    float bare = smoothstep(0.0, 0.22, patches - mix(0.8, 0.36, exposed)) * min(4.0 * exposed, 1.0);
    return mix(albedo, FROSTED, MOST_BARE * bare);
}

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    if (depth >= SKY_DEPTH || onWater())
        return;
    startRay();
    vec3 ground = start + advance * depth;
    vec2 footprint = weatherAt(ground.xy);
    if (footprint.x <= 0.0)
        return;
    vec3 normal = surfaceNormal(ground, depth);
    float patches = surfaceDetailNoise(feature_anchor, ground.xy, depth);
    float covered = snowCover(ground, footprint, normal, patches) * feature_color.a;
    vec3 albedo = snowAlbedo(ground, normal, depth);
    if (feature_wind_m_s != vec2(0.0))
        albedo = scoured(albedo, normal, patches);
    fragColor = withLayerOpacity(vec4(albedo, 1.0) * covered);
}
