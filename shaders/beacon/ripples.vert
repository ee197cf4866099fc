#include "size.glsl"

out vec2 place;  // It is measured in radii.
flat out vec4 color;
flat out vec4 look;  // These are the age, the radius in pixels, the squash and the nearest depth.
#ifdef IN_METRES
flat out vec4 sphere;  // The radius is 0 unless the ripples lie on the scene.
flat out vec4 unskew;
flat out float onGround;
#endif

void main() {
    const float FLATTEST = 0.38;  // Ripples tilt toward the eye, or they would thin to a line.
    Beacon beacon = loadBeacon();
    float squash = max(abs(beacon.sight.z), FLATTEST);
    vec3 up = cross(beacon.right, beacon.sight) * squash;
    place = vertexPosition.xy;
    gl_Position = clipPosition(
        beacon.point + beacon.radius * (place.x * beacon.right + place.y * up));
    float slack = max(feature_slack_m, 0.0) * heightToScene.x;
    float tolerance = depthTolerance(beacon.point, beacon.point - beacon.radius * up, slack)
        + beacon.radius;
    color = beacon.color;
    look = vec4(beacon.age, beacon.radius / beacon.pixel, squash, beacon.depth - tolerance);
#ifdef IN_METRES
    const float STEEPEST = 1.3;  // On a slope, the ripples reach this many radii from the middle.
    sphere = vec4(beacon.point, beacon.isTrueSize ? beacon.radius : 0.0);
    unskew = feature_unskew;
    onGround = float(feature_slack_m >= 0.0);
    if (beacon.isTrueSize) {
        float stretch = max(max(length(unskew.xy), length(unskew.zw)), 1.0);
        stretch *= STEEPEST * max(heightToScene.x / uprightScale, 1.0);
        gl_Position = sphereCorner(beacon, beacon.point, stretch * beacon.radius + slack);
    }
#endif
}
