// This file tests whether a camera sees the surface at a pixel, by the table of physics/skyline.py.
#include "lib/ground.glsl"
#include "camera/lens.glsl"

uniform sampler2D skylines;
flat in vec3 camera;

float bearingOf(vec2 point) { return atan(point.x, point.y); }

// Returns the table's entry in the ring of a point, or so many rings further out.
vec4 skylineAt(vec2 point, float rings) {
    float around = fract(bearingOf(point) / TAU - feature_fan.x) / feature_fan.y;
    vec2 cell = vec2(sqrt(length(point) / feature_fan.z), around) * feature_tile.zw;
    cell = clamp(cell + vec2(rings, 0.0), vec2(0.0), feature_tile.zw - 1.0);
    return texelFetch(skylines, ivec2(feature_tile.xy + cell), 0);
}

// Returns the ground's height above the eye, between the middles of the two nearest rings.
float groundAt(vec2 point) {
    float pastMiddle = fract(sqrt(length(point) / feature_fan.z) * feature_tile.z) - 0.5;
    return mix(skylineAt(point, 0.0).w, skylineAt(point, sign(pastMiddle)).w, abs(pastMiddle));
}

// This is the point that QGIS drew at this pixel, and its normal. On the map, that is the ground.
struct Surface {
    vec3 point;
    vec3 normal;
};

vec3 surfacePoint() {
    vec3 offset = pointAt(screenPixel(), sceneDepth()) - camera;
    vec3 point = vec3(mat2(feature_to_metres) * offset.xy, offset.z / heightToScene.x);
#ifdef MAP_VIEW
    point.z = groundAt(point.xy);
#endif
    return point;
}

Surface surfaceAt(vec3 point) {
#ifdef MAP_VIEW
    return Surface(point, vec3(0.0, 0.0, 1.0));
#else
    float metresPerUnit = sqrt(abs(determinant(mat2(feature_to_metres))));
    vec3 normal = groundNormal(sceneDepth(), metresPerUnit);
    return Surface(point, vec3(mat2(feature_to_metres) * normal.xy / metresPerUnit, normal.z));
#endif
}

// A normal's z is under the first on a wall, and over the second on a flat roof.
const float WALL_NORMAL = 0.3, FLAT_NORMAL = 0.99;
const float LOWEST_ROOF_M = 2.0, OFF_WALL_M = 0.05;

bool isWall(Surface surface) { return abs(surface.normal.z) < WALL_NORMAL; }

// Returns the height at which a face is tested. Nobody stands on a wall, so that is tested itself.
float faceAbove_m(Surface surface) { return isWall(surface) ? 0.0 : feature_face_m; }

// Returns whether nothing hides the point that lies this high above a surface.
bool inSight(Surface surface, float above_m) {
    vec3 point = surface.point;
#ifndef MAP_VIEW
    // A wall is tested a ray's width in front of itself, and only its near side can be seen.
    if (isWall(surface)) {
        if (dot(surface.normal, point) > 0.0)
            return false;
        float rayWidth_m = length(point.xy) * TAU * feature_fan.y / feature_tile.w;
        point.xy += surface.normal.xy * (OFF_WALL_M + 2.0 * depthError(sceneDepth()) + rayWidth_m);
    } else if (surface.normal.z > FLAT_NORMAL && point.z > 0.0
        && point.z > skylineAt(point.xy, 0.0).w + LOWEST_ROOF_M) {
        return false;  // It is a flat roof above the eye.
    }
#endif
    float distance_m = length(point.xy);
    vec4 skyline = skylineAt(point.xy, 0.0);
    // QGIS's mesh strays from the true ground, most on slopes, and must not shade itself.
    float inward_m = abs(skylineAt(point.xy, -1.0).w - skyline.w);
    float uneven_m = min(inward_m, abs(skylineAt(point.xy, 1.0).w - skyline.w));
    bool isGround = point.z < skyline.w + 3.0 * uneven_m + 0.5;
    float surface_m = max(point.z, skyline.w) + (isGround ? 1.5 * uneven_m : 0.0);
    float height_m = max(surface_m, point.z + above_m) + CLEARANCE_M;
    float slope = distance_m > skyline.z * feature_fan.z ? skyline.y : skyline.x;
    return distance_m < feature_fan.z && height_m >= distance_m * slope;
}

// Returns where a point falls in the picture, from -1 to 1, and its depth in metres.
vec3 inPicture(vec3 point, float swept) {
    vec3 seen = turned(point, -swept) * lensAxes();
    return vec3(seen.xy / (feature_half_size * max(seen.z, 1e-6)), seen.z);
}

bool isCovered(vec3 point, vec3 place) {
    bool isFramed = max(abs(place.x), abs(place.y)) < 1.0 && place.z > 0.0;
    return isFramed && length(point) <= feature_range_m && feature_focal_px >= LEAST_PX_M * place.z;
}
