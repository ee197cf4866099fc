// The box holds the feature and all ground on which its cloud's shadow can fall.
#include "weather/box.glsl"
#include "weather/sun.glsl"

const float BELOW_M = 3000.0;  // The shadow may fall on ground this far below the feature's.

void main() {
    loadWeather(int(instance.x));
    float tall_m = feature_heights_m.y - feature_heights_m.x;
    vec2 thrown = -towardSun() * (tall_m + BELOW_M / cloudStretch());
    drawWeatherBox(feature_heights_m.x - BELOW_M, thrown);
}
