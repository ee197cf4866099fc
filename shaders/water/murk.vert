// This pass covers the screen while the eye is under this feature's water.
#include "water/basin.glsl"

in vec4 vertexPosition;
flat out float surface;

void main() {
    int index = int(vertexPosition.w);
    surface = heightFromEye(peek_level_m(index));
    gl_Position = CULLED_VERTEX;
    if (surface > 0.0) {
        loadFeature(index);
        if (holdsEye(vec3(anchorFromEye(feature_anchor), surface)))
            gl_Position = vec4(vertexPosition.xy, 0.0, 1.0);
    }
}
