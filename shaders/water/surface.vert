// This shader places the mesh of a water body.
#include "water/tiles.glsl"

// xy is measured from the anchor, and z from the level. The size of w is 1 + the feature's index +
// the flow's direction in turns, and w is negative in mid-stream.
in vec4 vertexPosition;
out vec4 course;
#ifdef UPSAMPLES
in vec4 instance;
flat out float isFar;
#endif

void main() {
    float code = abs(vertexPosition.w), index = floor(code) - 1.0, angle = TAU * fract(code);
    loadFeature(int(index));
    anchor = vec4(anchorFromEye(feature_anchor), heightFromEye(feature_level_m), index);
    vec3 position = anchor.xyz + vec3(vertexPosition.xy, vertexPosition.z * heightToScene.x);
    float depth = dot(position, viewForward());
    course = vec4(cos(angle), sin(angle), step(vertexPosition.w, 0.0), depth);
    // A level surface above the eye shows only from within the water.
    bool isHidden = anchor.z > 0.0 && feature_slopes == 0.0 && !holdsEye(anchor.xyz);
    gl_Position = isHidden ? CULLED_VERTEX : clipPosition(position);
#ifdef UPSAMPLES
    isFar = instance.x;
#endif
}
