// This file gives the glitter of the sun or the moon.
#include "lib/light.glsl"
#include "water/level.glsl"
#include "water/waves.glsl"

// The waves' texture is small on the screen. Bends in it hide that it repeats.
vec4 facetTexel(vec2 fromEye, float repeats) {
    const float BENDS_PER_REPEAT = 1.0 / 32.0, BEND = 0.5;
    vec2 bend = vec2(0.0);
    if (quality.x == 0.0)
        bend = patternsAt(fromEye, repeats * BENDS_PER_REPEAT, 0.0).ar;
    return textureLod(waveSlopes, textureUv(fromEye, repeats) + BEND * bend, 0.0) - 0.5;
}

// Returns a random slope of unit size that twinkles, and is a pixel or two across.
vec2 facetSlope(vec2 fromEye, float pixel_m) {
    const float WAVE_PIXELS = 1.5, TWINKLE_HZ = 0.7;
    float level = log2(tileSize_m() / (WAVES_PER_TEXTURE * WAVE_PIXELS * pixel_m));
    float repeats = powerOfTwo(floor(level));
    vec2 shares = sqrt(vec2(1.0 - fract(level), fract(level)));
    vec4 stored = facetTexel(fromEye, repeats) * shares.x
        + facetTexel(fromEye, 2.0 * repeats) * shares.y;
    // The real and the imaginary part are independent, and equally strong.
    return turned(stored.xz, phasor(cycle(TWINKLE_HZ))) * SLOPE_RANGE * sqrt(0.5) / DOWNWIND_SLOPE;
}

// Returns the mirrored light of a beam. The facets' slopes are Gaussian, with Cox and Munk's
// variance. A small pixel holds few facets, so the same light comes as separate sparks.
vec3 glitter(vec3 beam, Waves waves, vec2 fromEye, float pixel_m, vec3 toEye) {
    const float DISC_SPREAD = 0.0002;  // This is the sun's disc, as a mean square slope.
    const float NEGLIGIBLE = 7.0;
    // Light above these is compressed, so that a sun's path keeps its colour and its pattern.
    const float SHEEN_KNEE = 0.7, SPARK_KNEE = 4.0, MOON_KNEE_SHARE = 0.4;
    vec3 facet = normalize(toEye + toSun);
    vec2 miss = facet.xy / max(facet.z, 1e-3) + waves.slope;
    float spread = (waves.unresolved + DISC_SPREAD) * feature_specular_spread;
    if (dot(miss, miss) > NEGLIGIBLE * spread)
        return vec3(0.0);
    // Sparks merge into a sheen where a pixel holds many waves.
    float sparks = waves.unresolved / (waves.unresolved + DISC_SPREAD);
    sparks *= 0.9 * sparks / (1.0 + pixel_m / (0.3 + 0.1 * feature_wavelength_m));
    sparks *= 1.0 - 0.7 * darkness;  // The eye sees less sharply at night.
    float fade = 1.0 - smoothstep(0.7, 1.0, dot(miss, miss) / (NEGLIGIBLE * spread));
    if (sparks > 0.02)
        miss += facetSlope(fromEye, pixel_m) * sqrt(sparks * spread);
    spread *= 1.0 - sparks;
    float facets = exp(-dot(miss, miss) / spread) / (spread * pow(facet.z, 4.0) + 1e-9);
    // At a low angle, waves hide each other.
    float seen = 4.0 * (toEye.z + sqrt(waves.unresolved + waves.resolved));
    float share = fade * facets * schlick(dot(facet, toEye)) / seen;
    float knee = mix(SHEEN_KNEE, SPARK_KNEE, sparks * sparks) * mix(1.0, MOON_KNEE_SHARE, darkness);
    float excess = 1.0 + share * max(beam.r, beam.b) / knee;
    return beam * share * sqrt(sqrt(excess)) / excess;
}
