// This file sums wind waves as octaves of one tiling sea. Octave 0 is the spectrum's peak, and each
// step down halves the wavelength. Only the octaves that this pixel can show are summed. Above the
// peak, octaves stand for wave groups and gusts, which keep far water moving. Their weights are
// chosen for the look.
#include "lib/view.glsl"
#include "lib/features.glsl"
#include "lib/time.glsl"

uniform sampler2D waveSlopes;  // A texel holds the real and the imaginary part of a slope.

const float SHORTEST_WAVE_M = 0.02;
const float PIXELS_PER_WAVE = 2.5;
const float SIGMA_PER_WAVE_HEIGHT = 0.25;  // The significant height is four standard deviations.

struct Waves {
    vec2 slope;        // It is measured along the map's axes.
    float unresolved;  // This is the mean square slope of the waves that are too small to see.
    float gain;        // This factor would give `slope` the roughness of the whole sea.
    float grain;       // This is noise of about unit size, a few pixels across.
    float far;         // It is 1 where even the longest waves are smaller than a pixel.
};

// Returns the cosine and sine of an angle in turns, as parabolas. They are much cheaper.
vec2 phasor(float turn) {
    vec2 x = 1.0 - 2.0 * fract(turn + vec2(0.25, 0.0));
    return 4.0 * x * (1.0 - abs(x));
}

// An octave is 1 / shrink times as long as the peak. Groups travel at half their crests' speed.
vec2 octaveSlope(vec2 tiles, float shrink, float halfFrequency, float octave, bool magnified) {
    vec2 uv = fract(feature_wave_origin.xy * shrink) + (feature_wave_origin.zw + tiles) * shrink;
    uv += vec2(0.37, 0.61) * octave - vec2(cycle(halfFrequency * (1.0 / WAVES_PER_TILE)), 0.0);
    ivec2 texel = ivec2(floor(uv * float(WAVE_TEXELS))) & (WAVE_TEXELS - 1);
    vec4 stored = magnified ? textureLod(waveSlopes, uv, 0.0) : texelFetch(waveSlopes, texel, 0);
    vec4 slopes = (stored - 0.5) * phasor(cycle(halfFrequency)).xxyy;
    return (slopes.xy + slopes.zw) * SLOPE_RANGE;
}

// Returns the share of a wave's true frequency at which the pattern moves. On a river, it is nearly
// still, and goes with the current instead.
float paceShare() { return feature_flow_m_s > 0.0 ? 0.04 : 0.5; }

// Close up, chop fills the gap between the four finest octaves and the swell.
vec2 withChop(vec2 slope, vec2 tiles, float finest) {
    const float LONG_FROM = -5.0, SHORT_FROM = -7.0;  // Each shows once `finest` falls below this.
    if (finest < LONG_FROM) {
        float pace = paceShare() / feature_period_s;
        float share = min(LONG_FROM - finest, 1.0);
        slope += octaveSlope(tiles, 4.0, 2.0 * pace, -2.0, true) * share * 1.2;
        if (finest < SHORT_FROM) {
            share = min(SHORT_FROM - finest, 1.0);
            slope += octaveSlope(tiles, 16.0, 4.0 * pace, -4.0, true) * share * 1.1;
        }
    }
    return slope;
}

// Gusts are rough patches, sixteen waves long, that race downwind.
float gustRoughness(vec2 tiles, float finest) {
    const float CALMEST = 0.15;
    float gust = octaveSlope(tiles, 1.0 / 16.0, 0.1 / feature_period_s, 0.0, true).x;
    float shown = 1.0 - smoothstep(1.0, 4.0, finest);
    return max(1.0 + feature_gustiness * (0.3 + gust * shown), CALMEST);
}

Waves wavesAt(vec2 fromAnchor, float pixel_m) {
    mat2 toTiles = mat2(feature_to_tiles);
    vec2 tiles = toTiles * fromAnchor;
    float finest = log2(max(PIXELS_PER_WAVE * pixel_m, SHORTEST_WAVE_M) / feature_wavelength_m);
    float first = floor(finest) + 1.0, leaving = fract(finest);
    // This is 2^-first. It is built from its bits, as exp2() need not be exact.
    float shrink = intBitsToFloat((127 - int(first)) << 23);
    // In deep water, omega^2 = g k.
    float pace = paceShare() * sqrt(shrink) / feature_period_s;
    // Past the peak, the longer octaves of the four fall away, so far water has a fine grain.
    float far = clamp((finest + 3.0) / 4.0, 0.0, 1.0);
    vec4 fallenAway = far * min(0.3 * (vec4(1, 2, 3, 4) - leaving) + 0.05, 0.85);
    vec4 weights = vec4(1.0 - leaving, 1.0, 1.0, leaving) * (1.0 - fallenAway);
    if (quality.x > 0.0)  // At low quality, the middle two stand in for all four.
        weights = vec4(0.0, sqrt(vec2(1.0 - leaving, leaving) * dot(weights, weights)), 0.0);
    vec2 slope = octaveSlope(tiles, 0.5 * shrink, sqrt(0.5) * pace, first + 1.0, false) * weights.y;
    slope += octaveSlope(tiles, 0.25 * shrink, 0.5 * pace, first + 2.0, true) * weights.z;
    if (quality.x == 0.0) {
        vec2 shortest = octaveSlope(tiles, shrink, pace, first, false);
        vec2 longest = octaveSlope(tiles, 0.125 * shrink, sqrt(0.125) * pace, first + 3.0, true);
        slope += shortest * weights.x + longest * weights.w;
    }
    float grain = slope.x * inversesqrt(dot(weights, weights));
    slope = withChop(slope, tiles, finest);
    if (feature_gustiness > 0.0)
        slope *= gustRoughness(tiles, finest);
    float octaves = max(log2(feature_wavelength_m / SHORTEST_WAVE_M), 0.0) + 2.0;
    float perOctave = feature_mean_square_slope / octaves;
    mat2 turn = toTiles * inversesqrt(abs(determinant(toTiles)));
    float unresolved = perOctave * clamp(octaves + finest - 1.0, 0.0, octaves);
    float gain = sqrt(0.5 * octaves / dot(weights, weights));
    float blurred = clamp(0.25 * finest + 0.25, 0.0, 1.0);
    return Waves(sqrt(perOctave) * (slope * turn), unresolved, gain, grain, blurred);
}
