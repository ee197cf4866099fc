// This pass covers the screen, for the crests that rise above a body's outline.
#include "water/tiles.glsl"

in vec4 vertexPosition;
in vec4 instance;
out vec4 course;

void main() {
    loadFeature(int(instance.x));
    anchor = vec4(anchorFromEye(feature_anchor), heightFromEye(feature_level_m), instance.x);
    course = vec4(1.0, 0.0, 0.0, 0.0);
    gl_Position = vec4(vertexPosition.xy, 0.0, 1.0);
}
