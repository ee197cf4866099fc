// This file gives a camera's frame. Points are in metres east, north and up from its eye.
#include "lib/view.glsl"
#include "lib/features.glsl"
#include "lib/time.glsl"

vec3 cameraFromEye() { return positionFromEye(feature_anchor, feature_start); }
vec3 toScene(vec3 point) {
    return cameraFromEye()
        + vec3(inverse(mat2(feature_to_metres)) * point.xy, point.z * heightToScene.x);
}

// Turns a point clockwise, seen from above.
vec3 turned(vec3 point, float angle) {
    return vec3(mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * point.xy, point.z);
}

// Its columns are right, up and forward.
mat3 lensAxes() {
    return mat3(feature_right, cross(feature_right, feature_forward), feature_forward);
}

// Returns the angle by which the camera has now panned from its middle heading.
float sweptNow() {
    float phase = cycle(1.0 / feature_period_s);
    const float FULL_CIRCLE = 6.28;
    return feature_pan > FULL_CIRCLE ? TAU * phase : 0.5 * feature_pan * sin(TAU * phase);
}
