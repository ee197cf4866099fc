#include "water/basin.glsl"

// xy from the anchor, and z above the level. The size of w is 1 + the feature's index + the flow's
// direction in turns; it is negative in mid-stream.
in vec4 vertexPosition;
flat out vec4 anchor;
out vec4 course;

void main() {
    float code = abs(vertexPosition.w), index = floor(code) - 1.0, angle = 6.2831853 * fract(code);
    loadFeature(int(index));
    anchor = vec4(anchorFromEye(feature_anchor), heightFromEye(feature_level_m), index);
    vec3 position = anchor.xyz + vec3(vertexPosition.xy, vertexPosition.z * heightToScene.x);
    course = vec4(cos(angle), sin(angle), step(vertexPosition.w, 0.0), dot(position, viewForward()));
    gl_Position = anchor.z > 0.0 && feature_slopes == 0.0 && !holdsEye(anchor.xyz) ? CULLED_VERTEX : clipPosition(position);
}
