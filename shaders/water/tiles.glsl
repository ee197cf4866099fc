// This file places the repeating textures on the water. The sea's tile has its x axis downwind.
// Places are given from the eye, so that they are exact nearby however large the body is.
#include "lib/time.glsl"
#include "water/basin.glsl"

// It is measured from the eye, at the water's level. w is the feature's index.
FLAT_VARYING vec4 anchor;

// Its channels hold gusts, slicks, the lace of foam and plumes of silt (see textures.py).
uniform sampler2D waterPatterns;

vec2 toTiles(vec2 offset) { return mat2(feature_to_tiles) * offset; }

float tileSize_m() {
    return metresPerUnit() * inversesqrt(abs(determinant(mat2(feature_to_tiles))));
}

// Turns a slope along the tile's axes into one along the map's.
vec2 toMapSlope(vec2 slope) {
    return slope * mat2(feature_to_tiles) * (tileSize_m() / metresPerUnit());
}

// It is built from its bits, as exp2() need not be exact.
float powerOfTwo(float whole) { return intBitsToFloat((127 + int(whole)) << 23); }

// Returns the eye's place in a texture that repeats a power of two times in the sea's tile.
vec2 eyeUv(float repeats) {
    return fract(feature_wave_origin.xy * repeats)
        + fract((feature_wave_origin.zw - toTiles(anchor.xy)) * repeats);
}

vec2 textureUv(vec2 fromEye, float repeats) { return eyeUv(repeats) + toTiles(fromEye) * repeats; }

// Returns the patterns, drifting downwind.
vec4 patternsAt(vec2 fromEye, float repeats, float drift_m_s) {
    vec2 drift = vec2(cycle(drift_m_s * repeats / tileSize_m()), 0.0);
    return textureLod(waterPatterns, textureUv(fromEye, repeats) - drift, 0.0);
}

// A pattern has detail at every distance, because it is read at two sizes, a factor of four apart.
struct PatternScale {
    float repeats;  // This is for the larger size.
    float finer;    // This is the share of the smaller size.
};

PatternScale patternScale(float texel_m) {
    float level = 0.5 * log2(tileSize_m() / (float(PATTERN_TEXELS) * texel_m));
    return PatternScale(powerOfTwo(2.0 * floor(level)), fract(level));
}

// Returns the cosine and sine of an angle in turns, as parabolas. They are much cheaper.
vec2 phasor(float turn) {
    vec2 x = 1.0 - 2.0 * fract(turn + vec2(0.25, 0.0));
    vec2 parabola = 4.0 * x * (1.0 - abs(x));
    return parabola * (0.775 + 0.225 * abs(parabola));
}
