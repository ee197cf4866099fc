// The spot of terrain or building that a pixel shows, as one site sees it.
#include "lib/pixel.glsl"
#include "radar/site.glsl"

// With default settings, a cell of QGIS's terrain mesh is up to this many pixels wide.
const float MESH_CELL_PIXELS = 96.0;

struct Spot {
    vec2 offset;
    float radius;
    vec2 ground;
    float building_m;   // the pixel's height above the terrain, where that is surely a building's
    float clearance_m;  // positive where the target is seen
    float intoBand_m;
    bool covered;       // in range, and on the terrain
};

Spot spotAt(Ray ray, float depth, vec2 anchor) {
    vec3 point = ray.start + ray.step * depth;
    Spot spot = Spot(offsetOf(point.xy - anchor), 0.0, vec2(0.0), 0.0, 0.0, 0.0, false);
    spot.radius = length(spot.offset);
    if (spot.radius < 1.05 && depth < SKY_DEPTH) {
        spot.ground = groundAt(spot.offset);
#ifndef MAP_VIEW
        // Far away, the depth buffer is coarser than a pixel. The DEM says where in its step we are.
        float error = 0.5 * depthError(depth);
        float toGround = (heightFromEye(feature_antenna_m + spot.ground.y) - point.z) / min(ray.step.z, -1e-3);
        toGround = clamp(toGround, -error, error) * step(abs(toGround), 4.0 * error);
        spot.offset = offsetOf(point.xy + ray.step.xy * toGround - anchor);
        spot.radius = length(spot.offset);
        // Only height that QGIS's coarse mesh cannot explain is a building's.
        float meshError = feature_steepest * 0.5 * MESH_CELL_PIXELS * pixelSize(depth) + 2.0 * error;
        spot.building_m = max(heightInMetres(point.z) - feature_antenna_m - spot.ground.y - meshError - 1.0, 0.0);
#endif
        float target_m = targetOverGround_m(spot.ground);
        spot.clearance_m = clearance_m(spot.ground, spot.radius, spot.building_m > 0.0 ? max(target_m, spot.building_m) : target_m);
        spot.intoBand_m = intoBand_m(feature_antenna_m + spot.ground.y + spot.building_m);
        spot.covered = spot.radius < 1.0 && !isVoid(spot.ground);
    }
    return spot;
}

#ifndef FEATURES_UNSHARED
flat in vec4 site;
#define groundShown site.z
#define detailShown site.w

// Much of a prism shows other ground, which a branch on this skips. x and y are the offset, and z
// a margin that keeps a painted pixel's neighbours in the branch.
vec3 roughOffset(Ray ray, float depth) {
    float margin = 6.0 * pixelSize(depth) / feature_bounds.z / max(-ray.step.z, 0.02);
    return vec3(offsetOf(ray.start.xy + ray.step.xy * depth - site.xy), margin);
}

// A spot's surroundings on screen. Take it outside any branch.
struct Around {
    float seen;     // anti-aliased
    float outward;  // a pixel's size, in ranges, along the radius
    float across;   // and across it
};

Around around(Spot spot) {
    vec2 margins = vec2(spot.clearance_m, spot.intoBand_m);
    vec2 inside = clamp(0.5 + margins / (fwidth(margins) + 1e-9), 0.0, 1.0);
    vec2 outward = spot.offset / max(spot.radius, 1e-9);
    mat2 perPixel = mat2(dFdx(spot.offset), dFdy(spot.offset));
    vec2 sizes = vec2(length(outward * perPixel), length(vec2(outward.y, -outward.x) * perPixel));
    sizes = min(sizes, 1.0) + 1e-9;
    // A neighbour on another surface, or out of range, says nothing of the edge here.
    bool broken = sizes.x > 0.03 || spot.radius + 2.0 * sizes.x > 1.05;
    inside = broken ? step(0.0, margins) : vec2(inside.x, feature_band_m.y - feature_band_m.x > 1.5e7 ? 1.0 : inside.y);
    return Around(inside.x * inside.y, sizes.x, sizes.y);
}

// A line about one and a half pixels wide that fades where a pixel spans too much.
float line(float offset, float perPixel, float spacing) {
    return max(1.0 - abs(offset) / (1.3 * pixelRatio * perPixel), 0.0) * clamp(0.06 * spacing / perPixel, 0.0, 1.0);
}

float softEdge(Spot spot, Around near) { return smoothstep(0.0, max(feature_edge, near.outward), 1.0 - spot.radius); }

// The distance in from the sector's sides, in ranges.
float intoSides(Spot spot, float bearing) { return feature_sector.y < 1.0 ? intoSector(bearing) * TAU * spot.radius : 1.0; }
#endif

// Stripes over ground that lies behind a void.
float unhatched(float doubt) { return 1.0 - step(0.5, doubt) * step(fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * pixelRatio)), 0.45); }
