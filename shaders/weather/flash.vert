// The flash covers the screen while a strike lasts.
#include "weather/strike.glsl"

flat out vec4 lamp;  // This is where the bolt leaves the cloud, and how far it glows.
flat out vec3 channel;  // The discharge runs on to here, within the cloud.
flat out float brightness;

void main() {
    Strike strike = strikeNow();
    lamp = vec4(strike.foot + vec3(0.0, 0.0, strike.size.z), strike.glow);
    vec3 aside = vec3(0.6 * strike.random.zw - 0.3, 0.45 + 0.4 * strike.random.x);
    channel = lamp.xyz + aside * strike.glow * vec3(1.0, 1.0, strike.size.z / strike.size.x);
    brightness = strike.brightness;
    gl_Position = brightness > 0.0 ? vertexPosition : CULLED_VERTEX;
}
