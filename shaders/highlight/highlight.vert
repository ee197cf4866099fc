#include "lib/box.glsl"

void main() {
    loadFeature(0);
    drawBox(-12000.0, 12000.0, vec2(0.0));
}
