// The vertex shader's part of an effect that is drawn over a box around each feature.
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;  // a corner of the unit cube
in vec4 instance;        // x is the feature's index
flat out vec2 anchor;

// Call it after loadFeature(). The box is the feature's bounds, and those bounds moved by `sweep`.
void drawBox(float low_m, float high_m, vec2 sweep) {
    anchor = anchorFromEye(feature_anchor);
    vec2 corner = anchor + feature_bounds.xy + min(sweep, 0.0) + (feature_bounds.zw + abs(sweep)) * vertexPosition.xy;
    gl_Position = clipPosition(vec3(corner, heightFromEye(mix(low_m, high_m, vertexPosition.z))));
}
