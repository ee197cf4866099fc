#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;  // xy from the anchor; w is the feature's index
flat out vec4 anchor;

void main() {
    loadFeature(int(vertexPosition.w));
    anchor = vec4(anchorFromEye(feature_anchor), heightFromEye(feature_level_m), vertexPosition.w);
    gl_Position = clipPosition(anchor.xyz + vec3(vertexPosition.xy, 0.0));
}
