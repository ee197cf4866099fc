// This file helps a vertex shader to draw a box around each feature.
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;  // This is a corner of the unit cube.
in vec4 instance;        // x is the feature's index.
flat out vec2 anchor;

// Sets gl_Position, after loadFeature(). The box holds the bounds, and the bounds moved by `sweep`.
void drawBox(float low_m, float high_m, vec2 sweep) {
    anchor = anchorFromEye(feature_anchor);
    vec2 corner = anchor + feature_bounds.xy + min(sweep, 0.0)
        + (feature_bounds.zw + abs(sweep)) * vertexPosition.xy;
    gl_Position = clipPosition(vec3(corner, heightFromEye(mix(low_m, high_m, vertexPosition.z))));
}
