// The flash covers the screen while a strike lasts.
#include "weather/strike.glsl"

flat out vec4 lamp;  // This is where the bolt leaves the cloud, and how far it glows.
flat out float brightness;

void main() {
    Strike strike = strikeNow();
    lamp = vec4(strike.foot + vec3(0.0, 0.0, strike.size.z), strike.glow);
    brightness = strike.brightness;
    gl_Position = brightness > 0.0 ? vertexPosition : CULLED_VERTEX;
}
