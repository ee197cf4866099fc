// This file describes the terrain or building that a pixel shows, as one site sees it.
#include "lib/pixel.glsl"
#include "radar/site.glsl"

// With default settings, a cell of QGIS's terrain mesh is up to this many pixels wide.
const float MESH_CELL_PIXELS = 96.0;
const float SAMPLED_RADIUS = 1.05;  // The ground is read a little beyond the range, for its rim.
const float UNSEEN_ERROR_PX = 0.1;

struct GroundSample {
    vec2 offset;
    float radius;
    vec2 ground;        // See groundAt().
    float building_m;   // The pixel is this high above the terrain, and so surely on a building.
    float clearance_m;  // It is positive where the target is seen.
    float intoBand_m;
    bool covered;       // It is in range, and on the terrain.
};

// Returns a sample that has only its offset and its radius, which is cheap.
GroundSample locate(Ray ray, float depth, vec2 anchor) {
    vec2 offset = offsetOf(ray.start.xy + ray.step.xy * depth - anchor);
    return GroundSample(offset, length(offset), vec2(0.0), 0.0, 0.0, 0.0, false);
}

bool isNearRange(GroundSample at, float depth) {
    return at.radius < SAMPLED_RADIUS && depth < SKY_DEPTH;
}

// Fills in the rest of a sample that is near the range.
void readGround(inout GroundSample at, Ray ray, float depth, vec2 anchor) {
    at.ground = groundAt(at.offset);
#ifndef MAP_VIEW
    // Far away, the depth buffer is coarser than a pixel. The DEM says where in its step we are.
    vec3 point = ray.start + ray.step * depth;
    float error = 0.5 * depthError(depth);
    if (error > UNSEEN_ERROR_PX * pixelSize(depth)) {
        float below = heightFromEye(feature_antenna_m + at.ground.y) - point.z;
        float toGround = below / min(ray.step.z, -1e-3);
        float trust = clamp(2.0 - 0.25 * abs(toGround) / error, 0.0, 1.0);
        toGround = clamp(toGround, -error, error) * trust;
        at.offset = offsetOf(point.xy + ray.step.xy * toGround - anchor);
        at.radius = length(at.offset);
    }
    if (hasObjects > 0.0) {
        // Only height that QGIS's coarse mesh cannot explain is a building's.
        float meshError = feature_steepest * 0.5 * MESH_CELL_PIXELS * pixelSize(depth);
        float above_m = heightInMetres(point.z) - feature_antenna_m - at.ground.y;
        at.building_m = max(above_m - meshError - 2.0 * error - 1.0, 0.0);
    }
#endif
    float target_m = targetOverGround_m(at.ground);
    target_m = at.building_m > 0.0 ? max(target_m, at.building_m) : target_m;
    at.clearance_m = clearance_m(at.ground, at.radius, target_m);
    at.intoBand_m = intoBand_m(feature_antenna_m + at.ground.y + at.building_m);
    at.covered = at.radius < 1.0 && !isVoid(at.ground);
}

// Returns 0 in the gaps of the hatching on ground that lies behind a void, and 1 elsewhere.
float hatching(float doubt) {
    const float PERIOD_PX = 9.0, GAP_SHARE = 0.45;
    float phase = fract((gl_FragCoord.x + gl_FragCoord.y) / (PERIOD_PX * pixelRatio));
    return 1.0 - step(0.5, doubt) * step(phase, GAP_SHARE);
}
