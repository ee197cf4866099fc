// Wind waves as octaves of one tiling sea. Octave 0 is the spectrum's peak, and each step down
// halves the wavelength. Only the octaves that this pixel can show are summed.
#include "lib/features.glsl"
#include "lib/time.glsl"

uniform sampler2D waveSlopes;  // real xy, imaginary xy

const int OCTAVES = 4;
const float SHORTEST_WAVE_M = 0.06;
const float PIXELS_PER_WAVE = 2.5;
// Above the peak, octaves stand for wave groups and gusts, which keep far water alive.
const float GUST_SLOPE = 0.45;

struct Waves {
    vec2 slope;        // along the map's axes
    float unresolved;  // the mean square slope of waves too small to see
};

vec2 octaveSlope(vec2 tiles, float octave) {
    float shrink = exp2(-octave);
    float frequency = sqrt(shrink) / feature_period_s;  // deep water: omega^2 = g k
    // Groups travel at half the speed of their crests.
    float drift = cycle(0.5 * frequency / WAVES_PER_TILE);
    float phase = TAU * cycle(0.5 * frequency);
    vec2 uv = fract(feature_wave_origin.xy * shrink) + (feature_wave_origin.zw + tiles) * shrink;
    uv += vec2(0.37, 0.61) * octave - vec2(drift, 0.0);
    vec4 slopes = (textureLod(waveSlopes, uv, 0.0) - 127.5 / 255.0) * SLOPE_RANGE;
    return slopes.xy * cos(phase) + slopes.zw * sin(phase);
}

Waves wavesAt(vec2 fromAnchor, float pixel_m) {
    mat2 toTiles = mat2(feature_to_tiles);
    vec2 tiles = toTiles * fromAnchor;
    float finest = log2(max(PIXELS_PER_WAVE * pixel_m, SHORTEST_WAVE_M) / feature_wavelength_m);
    float first = floor(finest), leaving = finest - first;
    vec2 slope = vec2(0.0);
    for (int i = 0; i < OCTAVES; i++) {
        float octave = first + 1.0 + float(i);
        float weight = i == 0 ? 1.0 - leaving : i == OCTAVES - 1 ? leaving : 1.0;
        slope += octaveSlope(tiles, octave) * weight * (octave > 0.0 ? GUST_SLOPE : 1.0);
    }
    float octaves = max(log2(feature_wavelength_m / SHORTEST_WAVE_M), 0.0) + 2.0;
    float perOctave = feature_mean_square_slope / octaves;
    mat2 turn = toTiles * inversesqrt(abs(determinant(toTiles)));
    return Waves(sqrt(perOctave) * (slope * turn), perOctave * clamp(octaves + finest - 1.0, 0.0, octaves));
}
