// This file sums wind waves as cascades: copies of one narrow band of a random sea, each with its
// own length, direction and speed. The three longest make the swell, and hold the wave height.
// The shorter ones share the wind's mean square slope. Waves too small to show become roughness.
#include "water/tiles.glsl"

uniform sampler2D waveSlopes;  // A texel holds the real and the imaginary part of a slope.

const float SHORTEST_WAVE_M = 0.025;
const float SIGMA_PER_WAVE_HEIGHT = 0.25;  // The significant height is four standard deviations.

// A cascade's wave vector counts its repeats along the axes of the sea's tile. Whole numbers make
// it wrap with that tile. The spectrum's peak has a length of PEAK_REPEATS.
const vec2 PEAK = vec2(8.0, 1.0), CROSS_SEA = vec2(10.0, -4.0), CHOP = vec2(15.0, 9.0);
const vec3 HEIGHT_SHARES = vec3(0.85, 0.46, 0.26);  // Their squares sum to 1.
const vec3 WAVE_NUMBERS = vec3(length(PEAK), length(CROSS_SEA), length(CHOP)) / PEAK_REPEATS;

// Returns the product of two complex numbers, which turns and scales one by the other.
vec2 turned(vec2 point, vec2 by) { return point * by.x + vec2(-point.y, point.x) * by.y; }

// Returns the slope along the tile's axes, the height, and the slope along the waves' direction,
// each in units of its deviation. `place` holds the eye in the tile, and the point from the eye.
vec4 cascadeAt(vec4 place, vec2 waveVector) {
    float repeats = length(waveVector);
    // In deep water, omega^2 = g k, and groups travel at half their crests' speed. On a river the
    // pattern is nearly still, and goes with the current instead.
    float pace = feature_flow_m_s > 0.0 ? 0.04 : 0.5;
    float halfFrequency = pace * sqrt(repeats / PEAK_REPEATS) / feature_period_s;
    vec2 back = waveVector * vec2(1.0, -1.0);
    vec2 uv = fract(turned(place.xy, back)) + turned(place.zw, back) + 0.37 * repeats;
    uv.x -= cycle(halfFrequency / WAVES_PER_TEXTURE);
    vec4 stored = (textureLod(waveSlopes, uv, 0.0) - 0.5) * SLOPE_RANGE;
    vec2 turn = phasor(cycle(halfFrequency));
    vec2 slope = stored.xy * turn.x + stored.zw * turn.y;
    // The height runs a quarter of a cycle ahead of the slope.
    vec2 along = vec2(stored.z * turn.x - stored.x * turn.y, slope.x) / DOWNWIND_SLOPE;
    return vec4(turned(slope, waveVector / repeats), along);
}

vec4 placeInSea(vec2 fromEye) { return vec4(eyeUv(1.0), toTiles(fromEye)); }

// Returns the root mean square slope of each cascade of the swell.
vec3 swellSlopes() {
    float steepness = TAU * SIGMA_PER_WAVE_HEIGHT * feature_height_m / feature_wavelength_m;
    return steepness * HEIGHT_SHARES * WAVE_NUMBERS;
}

// Returns the share of the waves' height that is left near a shore and in shallow water.
float offshoreShare(vec2 basin) {
    float shore_m = feature_kind == FLOOD ? 1e9 : basin.x;
    float deep_m = feature_has_no_bed > 0.0 ? 1e9 : basin.y;
    return smoothstep(0.0, 0.4 * feature_wavelength_m, shore_m)
        * smoothstep(0.0, 1.5 * feature_height_m + 0.01, deep_m);
}

// Returns how much of the swell is displaced, at a distance from the eye in scene units.
float displacedShare(float distance_) {
    float reach_m = feature_wavelength_m * selectByQuality(SWELL_REACHES);
    return 1.0 - smoothstep(0.6 * reach_m, reach_m, distance_ * metresPerUnit());
}

// A slanting pixel covers a strip of water. This returns its mean size, as a multiple of its width.
float slantOf(float cosine) {
    float root = inversesqrt(max(abs(cosine), 0.01));
    return root * (0.88 + 0.12 * root);
}

struct Waves {
    vec2 slope;        // It is measured along the map's axes.
    float resolved;    // This is the mean square slope of the waves in `slope`.
    float unresolved;  // This is that of the waves that are too small to see.
    float height;      // This is the swell's height, in standard deviations.
    vec2 folding;      // This is how the surface is squeezed now, and was a quarter period ago.
    float ripples;     // This is the height of the shorter waves, of about unit size.
    float swellShown;  // It is 0 where single crests are too small to see.
};

// `pixel_m` is a pixel's width. `roughness` scales the wind's mean square slope, and `swell` the
// height of the swell.
Waves wavesAt(vec2 fromEye, vec3 toEye, float pixel_m, float roughness, float swell) {
    // A cascade fades out as its waves shrink between these numbers of pixels.
    const float SHARP_PIXELS = 5.0, BLURRED_PIXELS = 2.0;
    const float PEAKING = 0.3;  // It sharpens crests and flattens troughs.
    const float CARRYING = 0.5;  // Longer waves carry shorter ones to and fro by this share.
    const float MOST_FOLDING = 0.55, CHOPPINESS = 1.6;
    const vec4 FOLDING_SHARES = vec4(0.45, 0.35, 0.55, 0.61);  // Their squares sum to 1.
    vec4 place = placeInSea(fromEye);
    float peakPixels = feature_wavelength_m / (pixel_m * slantOf(toEye.z));
    vec3 slopes = swellSlopes() * swell;
    float wind = max(feature_mean_square_slope - dot(slopes, slopes),
        0.6 * feature_mean_square_slope) * roughness;
    Waves waves = Waves(vec2(0.0), 0.0, wind + dot(slopes, slopes), 0.0, vec2(0.0), 0.0, 0.0);
    if (peakPixels <= BLURRED_PIXELS)
        return waves;

    vec3 shown = smoothstep(BLURRED_PIXELS, SHARP_PIXELS, peakPixels / WAVE_NUMBERS);
    mat3x4 longest =
        mat3x4(cascadeAt(place, PEAK), cascadeAt(place, CROSS_SEA), cascadeAt(place, CHOP));
    vec4 sum = longest * (slopes * shown);
    waves.slope = sum.xy / (1.0 - min(CHOPPINESS * sum.z, MOST_FOLDING));
    waves.resolved = dot(slopes * shown, slopes * shown);
    waves.height = (longest * (HEIGHT_SHARES * shown)).z * swell;
    waves.folding = (longest * FOLDING_SHARES.xyz).zw * swell;
    waves.swellShown = smoothstep(2.0 * BLURRED_PIXELS, 3.0 * SHARP_PIXELS, peakPixels);

    // Each further cascade is shorter, and turns to the other side of the wind.
    vec2 stride = quality.x > 0.0 ? vec2(3.0, -4.0) : vec2(1.0, -2.0);
    float count = max(log2(feature_wavelength_m / SHORTEST_WAVE_M) / log2(length(stride)), 2.0);
    float each = sqrt(wind / count);
    // Ripples crowd on the crests, and leave the troughs smoother.
    each *= clamp(1.0 + 0.18 * waves.folding.x, 0.5, 1.5);
    vec2 waveVector = turned(CHOP, quality.x > 0.0 ? vec2(1.0, -2.0) : stride), carried = sum.xy;
    // Short waves are foreshortened on the swell's back, and not on its face.
    waves.slope = toMapSlope(waves.slope);
    float facing = max(abs(toEye.z) - dot(waves.slope, toEye.xy), 0.2 * abs(toEye.z));
    facing *= min(0.4 + 1.2 * facing, 1.0);  // Without this margin, they would form moire patterns.
    float finest_m = max(pixel_m * slantOf(facing), SHORTEST_WAVE_M / SHARP_PIXELS);
    float pixels = feature_wavelength_m * PEAK_REPEATS / (length(waveVector) * finest_m);
    vec2 shorter = vec2(0.0);
    float folds = FOLDING_SHARES.w;
    while (pixels > BLURRED_PIXELS) {
        place.zw -= CARRYING * carried / (WAVES_PER_TEXTURE * length(waveVector));
        vec4 cascade = cascadeAt(place, waveVector);
        float share = smoothstep(BLURRED_PIXELS, SHARP_PIXELS, pixels);
        carried = cascade.xy * each * share * max(1.0 + PEAKING * cascade.z, 0.2);
        shorter += carried;
        waves.resolved += each * each * share * share;
        waves.ripples = mix(waves.ripples, 0.6 * waves.ripples + 0.8 * cascade.z, share);
        waves.folding += cascade.zw * folds * share;
        folds = 0.0;
        stride.y = -stride.y;
        waveVector = turned(waveVector, stride);
        pixels /= length(stride);
    }
    waves.slope += toMapSlope(shorter);
    waves.unresolved = max(waves.unresolved - waves.resolved, 0.03 * waves.unresolved);
    return waves;
}
