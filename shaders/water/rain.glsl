// This file gives water the rings of raindrops, and a grey sky to reflect.
// All numbers here are chosen for the look.
#include "lib/eye_weather.glsl"
#include "lib/light.glsl"
#include "lib/random.glsl"
#include "lib/time.glsl"

const float RING_CELL_M = 0.4;
const float RING_LIFE_S = 0.8;

const float RING_RADIUS = 0.35, RING_WIDTH = 0.13;  // They are shares of a cell.
const vec3 OVERCAST_COLOR = vec3(0.62, 0.68, 0.78);

// One drop falls in each cell of a grid, at a new place in each of 64 lives.
vec2 ringSlope(vec2 cells, float rain, int grid) {
    ivec2 cell = ivec2(floor(cells));
    float lives = 64.0 * cycle(1.0 / (64.0 * RING_LIFE_S)) + random4(ivec3(cell, grid)).x;
    float age = fract(lives);
    vec4 random = random4(ivec3(cell, grid + 4 * (int(lives) & 63) + 4));
    vec2 offset = fract(cells) - RING_RADIUS - 0.3 * random.xy;
    float radius = length(offset) + 1e-4, behind = (RING_RADIUS * age - radius) / RING_WIDTH;
    float wave = behind > 0.0 && behind < 1.0 ? sin(2.0 * TAU * behind) * (1.0 - behind) : 0.0;
    return offset / radius * wave * (1.0 - age) * step(random.z, 1.6 * rain);
}

vec2 rainSlope(vec2 metres, float pixel_m, float rain) {
    const float SHARP_PIXEL_M = 0.03, BLURRED_PIXEL_M = 0.12;
    float shown = 1.0 - smoothstep(SHARP_PIXEL_M, BLURRED_PIXEL_M, pixel_m);
    if (rain <= 0.0 || shown <= 0.0)
        return vec2(0.0);
    vec2 cells = metres / RING_CELL_M;
    return 1.1 * shown * (ringSlope(cells, rain, 0) + ringSlope(0.83 * cells + 0.5, rain, 1));
}

vec3 cloudedSky(vec3 direction, EyeWeather weather) {
    return mix(skyLight(direction), OVERCAST_COLOR * levelLight(), weather.overcast);
}
