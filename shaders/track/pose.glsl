// This file finds the place, attitude and size of the object on a stretch.
#include "track/tracks.glsl"

struct Pose {
    Spot spot;
    vec3 point;
    mat3 axes;  // These are right, forward and up.
    float shown;  // It is 0 while the track is elsewhere, and rises to 1 as a lap begins.
    float depth, pixel;
    float size;  // This is the longest side as it is drawn, in scene units.
    float truePixels;
    float metre;  // This is a level metre in scene units.
};

float turnBetween(float from, float to) { return mod(to - from + 0.5 * TAU, TAU) - 0.5 * TAU; }

// Returns the heading, pitch and roll. Tracks.poses() in geo/tracks.py turns in the same way.
vec3 attitudeOnLeg(vec4 start, vec4 end, float passed, float leg) {
    float turn = min(leg, turnSeconds), base = leg > turnSeconds ? start.w : start.x;
    float heading = base + max(1.0 - passed / turn, 0.0) * turnBetween(base, start.x)
        + max(1.0 - (leg - passed) / turn, 0.0) * turnBetween(base, end.x);
    return vec3(heading, mix(start.yz, end.yz, passed / leg));
}

// This is body_axes() in physics/attitude.py.
mat3 bodyAxes(vec3 attitude) {
    vec3 s = sin(attitude), c = cos(attitude);
    vec3 forward = vec3(s.x * c.y, c.x * c.y, s.y), level = vec3(c.x, -s.x, 0.0);
    vec3 right = level * c.z + cross(forward, level) * s.z;
    return mat3(right, forward, cross(right, forward));
}

Pose loadPose(int stretch) {
    const float ROOM_SHARE = 0.9, CROWDED_SHARE = 0.4, FADES_PER_SECOND = 4.0;
    loadFeature(stretch);
    vec2 now = timeNow();
    float time = now.x + now.y;
    int start = legAt(time), end = min(start + 1, int(feature_extent.y));
    Spot older = spotAt(start, now), newer = spotAt(end, now);
    float leg = max(older.values.x - newer.values.x, 1e-6);
    vec3 attitude = attitudeOnLeg(
        vertexTexel(start, 2), vertexTexel(end, 2), clamp(older.values.x, 0.0, leg), leg);

    Pose pose;
    pose.spot = spotOfAge(older, newer, 0.0);
    pose.point = pointOf(pose.spot);
    pose.axes = bodyAxes(attitude);
    pose.shown = float(time >= 0.0 && time <= feature_extent.w);
    if (feature_fades > 0.0) {
        float lap = now.y / feature_timing.w;
        float seconds = min(lap, 1.0 - lap) / min(feature_timing.z, 0.25 * FADES_PER_SECOND);
        pose.shown *= min(FADES_PER_SECOND * seconds, 1.0);
    }
    pose.depth = dot(pose.point, viewForward());
    pose.pixel = pixelSize(max(pose.depth, NEAR_CLIP_DEPTH));
    pose.metre = vertexTexel(start, 3).x;
    pose.truePixels = feature_size_m * pose.metre / pose.pixel;
    float least = CROWDED_SHARE * abs(feature_size_px);
    float pixels = roomyPixels(feature_size_px, ROOM_SHARE, least, pose.pixel);
    pose.size = max(pose.truePixels, pixels) * pose.pixel;
    return pose;
}

// Returns the depth at which a marker or its label counts as hidden.
float hidingDepth(Pose pose) {
    float slack = feature_slack_m * heightToScene.x;
    return pose.depth - depthTolerance(pose.point, pose.point, slack) - 0.7 * pose.size;
}
