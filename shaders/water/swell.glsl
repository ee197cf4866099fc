// This file sums the strongest waves, which displace the surface. Each runs at its own speed.
#include "water/waves.glsl"

const int SWELLS = 7;
// Each has a whole number of waves along each axis of a tile, so that it wraps with the tile, and
// an amplitude. The squares of the amplitudes sum to 1.
const vec3 SWELL[SWELLS] = vec3[](
    vec3(63.0, 9.0, 0.56), vec3(52.0, -17.0, 0.45), vec3(71.0, -29.0, 0.40),
    vec3(67.0, 47.0, 0.35), vec3(101.0, -8.0, 0.31), vec3(104.0, 71.0, 0.23),
    vec3(118.0, -103.0, 0.21));

// Returns the slope along the tile's axes, and the height in units of its standard deviation.
vec3 swellAt(vec2 tiles) {
    vec2 uv = fract(feature_wave_origin.xy) + feature_wave_origin.zw + tiles;
    // Slow bends in the crests keep the few waves from forming a lattice.
    vec2 bend = 0.004 * phasor(9.0 * uv.y + 4.0 * uv.x).x * vec2(1.0, 0.3);
    uv += bend + 0.003 * phasor(7.0 * uv.x - 13.0 * uv.y);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SWELLS; i++) {
        // In deep water, omega^2 = g k.
        float rate = sqrt(length(SWELL[i].xy) / WAVES_PER_TILE) / feature_period_s;
        vec2 wave = phasor(dot(SWELL[i].xy, uv) - cycle(rate) + 0.37 * float(i * i));
        // The second harmonic sharpens crests and flattens troughs.
        const float HARMONIC = 0.3;
        vec2 slope = -SWELL[i].xy * wave.y * (1.0 + 2.0 * HARMONIC * wave.x);
        sum += SWELL[i].z * vec3(slope, wave.x + HARMONIC * (wave.x * wave.x - 0.5));
    }
    float steepness = TAU / WAVES_PER_TILE * SIGMA_PER_WAVE_HEIGHT * feature_height_m;
    return sum * sqrt(2.0) * vec3(vec2(steepness / feature_wavelength_m), 1.0);
}

// Follows a ray down through the waves. Returns the swell where it lands, and moves `depth` there.
vec3 intersectSwell(Ray ray, vec2 anchor, float strength, inout float depth) {
    mat2 toTiles = mat2(feature_to_tiles);
    float sigma = SIGMA_PER_WAVE_HEIGHT * feature_height_m * heightToScene.x * strength;
    float fall = -ray.step.z;
    // The ray and the surface would close at this rate where the surface is steepest.
    float closing = fall + 8.0 * sigma * WAVES_PER_TILE * length(toTiles * ray.step.xy);
    float level = depth, pixel = pixelSize(depth);
    depth = max(depth - 2.0 * sigma / fall, 0.0);
    vec3 swell;
    for (int i = 0; i < int(selectByQuality(4.0, 8.0, 12.0)); i++) {
        swell = swellAt(toTiles * (ray.start.xy + ray.step.xy * depth - anchor));
        float gap = (level - depth) * fall - swell.z * sigma;
        depth += gap / closing;
        if (abs(gap) < 0.3 * pixel)
            break;
    }
    return vec3(swell.xy * toTiles * inversesqrt(abs(determinant(toTiles))), swell.z) * strength;
}
