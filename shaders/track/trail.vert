// A trail is a chain of segments back from where its object is now (see effects/track/trails.py).
#include "track/tracks.glsl"

uniform vec2 groups;  // These are the stretches in a group, and in all.

in vec4 vertexPosition;
in vec4 instance;

out vec4 color;
#ifdef CURTAIN
out vec4 place;  // These are the share down, the time, the depth and the share of the trail's age.
#else
out vec4 place;  // These are the offset across, half the width, the depth and that share.
out float tolerance;
#endif

// Finds the ends of a segment, which is the first at the object. Returns false if it has none.
bool findSegment(int number, int stride, vec2 now, out Spot older, out Spot newer) {
    int first = int(feature_extent.x), last = int(feature_extent.y);
    int leg = legAt(now.x + now.y);
    // Segments start at fixed vertices, so that a trail keeps its shape as it grows.
    int segment = (leg - first) / stride - number;
    if (segment < 0) {  // In a loop, the trail goes on in the last lap.
        segment += (last - first + stride - 1) / stride;
        now.y += feature_timing.w > 0.0 ? feature_timing.w : 1e30;
    }
    int start = first + max(segment, 0) * stride;
    older = spotAt(start, now);
    newer = spotAt(min(number == 0 ? leg + 1 : start + stride, last), now);
    if (number == 0)
        newer = spotOfAge(stride == 1 ? older : spotAt(leg, now), newer, 0.0);
    bool isUsed = segment >= 0 && older.values.x > 0.0 && newer.values.x < feature_trail_s;
    older = spotOfAge(older, newer, feature_trail_s);
    return isUsed;
}

void main() {
    int slot = int(instance.w + vertexPosition.w), segments = int(instance.z);
    int member = slot / segments, stretch = int(instance.x) + member;
    loadFeature(min(stretch, int(groups.y) - 1));
    vec2 now = timeNow();
    Spot older, newer;
    bool isUsed = findSegment(slot - member * segments, int(instance.y), now, older, newer);
    isUsed = isUsed && member < int(groups.x) && stretch < int(groups.y);

    Spot spot = older;
    if (vertexPosition.x > 0.5)
        spot = newer;
    vec3 point = pointOf(spot);
    float age = spot.values.x / max(feature_trail_s, 1e-9);
    color = colorOf(spot);
#ifdef CURTAIN
    point.z = mix(point.z, heightFromEye(spot.values.z), vertexPosition.y);
    place = vec4(vertexPosition.y, now.x + now.y - spot.values.x, dot(point, viewForward()), age);
#else
    const float ROOM_SHARE = 0.15, THINNEST_PIXELS = 1.6, TAIL_SHARE = 0.45;
    // Behind the eye this is negative, so that widths are still right where the line is clipped.
    float depth = dot(point, viewForward()), pixel = pixelSize(depth);
    float pixels = roomyPixels(feature_width_px, ROOM_SHARE, THINNEST_PIXELS, pixel);
    float halfWidth = 0.5 * pixels * mix(1.0, TAIL_SHARE, age) * pixel;
    float across = (2.0 * vertexPosition.y - 1.0) * (halfWidth + CASING_MARGIN_PIXELS * pixel);
    vec3 right = cross(isPerspective() ? point : viewForward(), pointOf(newer) - pointOf(older));
    vec3 corner = point + right * (across * inversesqrt(max(dot(right, right), 1e-30)));
    tolerance = depthTolerance(point, corner, feature_slack_m * heightToScene.x);
    place = vec4(across, halfWidth, depth, age);
    point = corner;
#endif
    gl_Position = isUsed ? clipPosition(point) : CULLED_VERTEX;
}
