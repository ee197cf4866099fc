// This file places and sizes one beacon, for the vertex shaders.
#include "lib/features.glsl"
#include "lib/marks.glsl"
#include "lib/fog.glsl"
#include "lib/time.glsl"

in vec4 vertexPosition;  // x and y are a quad's corner, from -1 to 1, and w is the beacon.

struct Beacon {
    vec3 point;
    vec3 sight;  // This is the direction in which the eye sees it.
    vec3 right;  // It is level, and square to the sight.
    float depth, pixel;
    float radius, height;  // These are in scene units.
    bool isTrueSize;
    float age;  // It runs from 0 to 1 in each period.
    vec4 color;
};

Beacon loadBeacon() {
    const float SMALLEST_PIXELS = 3.0, CROWDED_PIXELS = 7.0, ROOM_SHARE = 0.8;
    loadFeature(int(vertexPosition.w));
    Beacon beacon;
    beacon.point = positionFromEye(feature_anchor, feature_start);
#ifdef MAP_VIEW
    beacon.point.z = 0.0;
#endif
    beacon.sight = isPerspective() ? normalize(beacon.point) : viewForward();
    vec3 right = cross(beacon.sight, vec3(0.0, 0.0, 1.0));
    beacon.right = dot(right, right) > 1e-8 ? normalize(right) : vec3(1.0, 0.0, 0.0);
    beacon.depth = dot(beacon.point, viewForward());
    beacon.pixel = pixelSize(max(beacon.depth, NEAR_CLIP_DEPTH));

    float room = max(ROOM_SHARE * feature_room, CROWDED_PIXELS * beacon.pixel);
    float onScreen = min(feature_radius_px * beacon.pixel, room);
    float full = max(feature_radius, onScreen * feature_of_largest);
    float smallest = min(SMALLEST_PIXELS, feature_radius_px) * beacon.pixel;
    beacon.radius = max(full * feature_radius_share, smallest);
    beacon.isTrueSize = full == feature_radius;
    beacon.height = feature_height_m > 0.0
        ? max(feature_height_m * uprightScale, 0.4 * onScreen * feature_height_radii)
        : full * feature_height_radii;
    beacon.age = fract(cycle(feature_rate) + feature_phase);

    vec4 clip = clipPosition(beacon.point);
    vec2 pixel = screenSize * clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6), 0.0, 1.0);
    beacon.color = feature_color;
    beacon.color.a *= 1.0 - 0.6 * fogInFrontOf(pixel, max(beacon.depth, 0.0)).a;
    return beacon;
}

// Returns a corner of a quad that covers a sphere. Close to the sphere, it covers the screen.
vec4 sphereCorner(Beacon beacon, vec3 centre, float radius) {
    float nearness = isPerspective() ? radius / length(centre) : 0.0;
    if (nearness > 0.7)
        return vec4(vertexPosition.xy, 0.0, 1.0);
    vec3 sight = isPerspective() ? normalize(centre) : beacon.sight;
    vec3 offset = vertexPosition.x * beacon.right + vertexPosition.y * cross(beacon.right, sight);
    return clipPosition(centre + offset * radius * inversesqrt(1.0 - nearness * nearness));
}
