// This file gives the light that falls on water.
#include "lib/sky.glsl"
#include "water/rain.glsl"

struct WaterLight {
    vec3 beam;     // This is the sun's light, on a surface that faces it.
    vec3 toBeam;
    vec3 ambient;  // This is the sky's light, on level ground.
};

WaterLight lightOnWater(vec3 fromEye, EyeWeather weather) {
    vec3 beam = sunlight * (1.0 - weather.overcast) * step(0.0, toSun.z);
    return WaterLight(beam, toSun, 0.35 * (horizon + zenith) + 0.4 * weather.overcast);
}

// Returns the light on a matt surface, around 1 by day.
vec3 mattLight(WaterLight light, vec3 normal) {
    return light.ambient + 0.7 * light.beam * max(dot(normal, light.toBeam), 0.0);
}
