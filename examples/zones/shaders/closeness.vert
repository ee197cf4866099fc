// Draws a box around each point's zone, so that only the pixels near it are worked out.
#include "lib/box.glsl"

void main() {
    loadFeature(int(instance.x));
    drawBox(LOWEST_M, HIGHEST_M, vec2(0.0));
}
