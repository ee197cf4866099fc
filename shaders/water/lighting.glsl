// This file gives the light that falls on water.
#include "lib/light.glsl"
#include "water/rain.glsl"

struct WaterLight {
    float sun;  // This share of the sun's or the moon's beam arrives.
    vec3 beam;  // This is that beam, where it is not scattered by cloud.
};

WaterLight lightOnWater(vec3 point, EyeWeather weather) {
    float sun = sunVisibility(point);
    return WaterLight(sun, directLight * sun * (1.0 - weather.overcast));
}

// Returns the light on foam, or on a bed.
vec3 mattLight(WaterLight light, vec3 normal) { return lightOn(normal, light.sun, 1.0); }
