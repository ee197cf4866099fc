#include "lib/box.glsl"

void main() {
    loadFeature(int(instance.x));
    drawBox(feature_heights_m.x, feature_heights_m.y, vec2(0.0));
}
