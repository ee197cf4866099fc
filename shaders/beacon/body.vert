#include "size.glsl"

flat out vec4 color;
flat out vec2 look;  // These are the age, and a column's half width in pixels.
#ifdef COLUMN
out vec3 place;  // These are the share across, the share up and the depth.
#else
flat out vec3 foot;
flat out vec2 size;  // These are the radius and the height.
#endif

void main() {
    Beacon beacon = loadBeacon();
    color = beacon.color;
#if defined(COLUMN)
    const float WIDTH_SHARE = 0.26, THINNEST_PIXELS = 2.0;
    float halfWidth = max(WIDTH_SHARE * beacon.radius, THINNEST_PIXELS * beacon.pixel);
    float up = 0.5 + 0.5 * vertexPosition.y;
    vec3 point = beacon.point + vec3(0.0, 0.0, up * beacon.height)
        + vertexPosition.x * halfWidth * beacon.right;
    place = vec3(vertexPosition.x, up, dot(point, viewForward()) - halfWidth);
    look = vec2(beacon.age, halfWidth / beacon.pixel);
    gl_Position = clipPosition(point);
#else
    look = vec2(beacon.age, 0.0);
    foot = beacon.point;
#if defined(CONE)
    size = vec2(0.8 * beacon.radius, max(beacon.height, beacon.pixel));
    vec3 middle = foot + vec3(0.0, 0.0, 0.6 * size.y);
    gl_Position = sphereCorner(beacon, middle, length(size * vec2(1.0, 0.6)));
#else
    size = vec2(beacon.radius);
    gl_Position = sphereCorner(beacon, foot, beacon.radius);
#endif
#endif
}
