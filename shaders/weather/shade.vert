#include "lib/box.glsl"
#include "lib/footprint.glsl"

void main() {
    loadFeature(int(instance.x));
    float reach = SHADOW_REACH * (feature_heights_m.y - feature_heights_m.x) / metresPerUnit();
    drawBox(feature_heights_m.x - 3000.0, feature_heights_m.y, reach);
}
