// The box holds all of one feature's weather.
#include "lib/box.glsl"

void main() {
    loadFeature(int(instance.x));
    // QGIS's mesh may dip below the lowest ground.
    drawBox(feature_heights_m.x - feature_top_m, feature_heights_m.y, vec2(0.0));
}
