// This file helps a vertex shader to draw a box around a feature's weather.
#include "lib/box.glsl"
#include "weather/cell.glsl"

// It works like drawBox(), up to the weather's top, and leaves room for a storm's anvil.
void drawWeatherBox(float low_m, vec2 sweep) {
    vec4 bounds = feature_bounds;
    feature_bounds += vec4(-1.0, -1.0, 2.0, 2.0) * anvilMargin();
    drawBox(low_m, feature_heights_m.y, sweep);
    feature_bounds = bounds;
}
