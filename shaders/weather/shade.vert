// The box holds the feature and all ground on which its cloud's shadow can fall.
#include "lib/box.glsl"
#include "weather/sun.glsl"

const float BELOW_M = 3000.0;  // The shadow may fall on ground this far below the feature's.

void main() {
    loadFeature(int(instance.x));
    float tall_m = feature_heights_m.y - feature_heights_m.x;
    float reach = SHADOW_REACH * tall_m / metresPerUnit();
    vec2 thrown = -towardSun() * (tall_m + BELOW_M);
    drawBox(feature_heights_m.x - BELOW_M, feature_heights_m.y, clamp(thrown, -reach, reach));
}
