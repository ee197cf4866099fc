#include "lib/box.glsl"

const float BEYOND_ANY_GROUND_M = 12000.0;

void main() {
    loadFeature(0);
    drawBox(-BEYOND_ANY_GROUND_M, BEYOND_ANY_GROUND_M, vec2(0.0));
}
