// The box holds all of one feature's weather.
#include "weather/box.glsl"

void main() {
    loadWeather(int(instance.x));
    // QGIS's mesh may dip below the lowest ground.
    drawWeatherBox(feature_heights_m.x - feature_top_m, vec2(0.0));
}
