// Finds how close the ground at this pixel is to one point.
#include "lib/pixel.glsl"
#include "lib/features.glsl"
#include "closeness.glsl"

flat in vec2 anchor;
out vec4 texel;

void main() {
    float depth = sceneDepth();
    vec2 offset = pointAt(screenPixel(), depth).xy - anchor - feature_centre;
    float closeness = 1.0 - length(offset * mat2(feature_to_metres)) / feature_radius_m;
    texel = vec4(depth < SKY_DEPTH && closeness > 0.0 ? packCloseness(closeness) : 0.0);
}
