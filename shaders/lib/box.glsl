// The vertex shader of an effect that is drawn over a box around each feature.
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;  // a corner of the unit cube, and the feature's index
flat out vec2 anchor;

void main() {
    loadFeature(int(vertexPosition.w));
    anchor = anchorFromEye(feature_anchor);
    vec2 corner = anchor + feature_bounds.xy + feature_bounds.zw * vertexPosition.xy;
    float height_m = mix(feature_heights_m.x, feature_heights_m.y, vertexPosition.z);
    gl_Position = clipPosition(vec3(corner, heightFromEye(height_m)));
}
