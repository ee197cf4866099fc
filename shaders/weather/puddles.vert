// The feature's box is drawn only while some ground is near enough for its gloss to show.
#include "weather/box.glsl"
#include "weather/nearby.glsl"
#include "weather/wetness.glsl"

void main() {
    loadWeather(int(instance.x));
    drawWeatherBox(feature_heights_m.x - feature_top_m, vec2(0.0));
    if (pixelSize(nearestDepth()) * metresPerUnit() > GLOSS_GONE_PIXEL_M)
        gl_Position = CULLED_VERTEX;
}
