// This pass covers the screen, and works out this moment's flicker once.
#include "lib/firelight.glsl"

in vec4 vertexPosition;
flat out vec4 flickers;

void main() {
    flickers = firelightFlickers();
    gl_Position = vertexPosition;
}
