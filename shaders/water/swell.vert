// This shader displaces a wedge of water around the eye by the swell and the surf.
#include "water/waves.glsl"
#include "water/surf.glsl"

// x runs across the wedge and y away from the eye, both from 0 to 1. z is the step in y.
in vec4 vertexPosition;
in vec4 instance;  // This holds the feature's index and the wedge's.
// This holds where the water lies at rest, from the eye, its depth, and its distance in the body.
out vec4 resting;

const float CHOPPINESS = 0.9;  // At 1, the water moves in circles, as in a Gerstner wave.

// Returns the water's shift along the tile's axes and upward, in standard deviations.
vec3 shiftBy(vec4 place, vec2 waveVector, float heightShare, float cell_m) {
    float length_m = feature_wavelength_m * PEAK_REPEATS / length(waveVector);
    return cascadeAt(place, waveVector).xyz * heightShare * smoothstep(2.0, 4.0, length_m / cell_m);
}

void main() {
    loadFeature(int(instance.x));
    anchor = vec4(anchorFromEye(feature_anchor), heightFromEye(feature_level_m), instance.x);
    float reach_m = feature_wavelength_m * selectByQuality(SWELL_REACHES);
    float angle = TAU * mod(instance.y + vertexPosition.x, WEDGES) / WEDGES;
    float out_m = reach_m * vertexPosition.y * vertexPosition.y;
    float cell_m = 2.0 * reach_m * (vertexPosition.y + vertexPosition.z) * vertexPosition.z;
    vec2 rest = vec2(cos(angle), sin(angle)) * out_m / metresPerUnit();

    vec4 place = placeInSea(rest);
    vec3 shift = shiftBy(place, PEAK, HEIGHT_SHARES.x, cell_m)
        + shiftBy(place, CROSS_SEA, HEIGHT_SHARES.y, cell_m)
        + shiftBy(place, CHOP, HEIGHT_SHARES.z, cell_m);
    // The first short cascade makes the crests ragged.
    shift += shiftBy(place, turned(CHOP, vec2(1.0, -2.0)), 0.15, cell_m);
    vec2 basin = basinAt(rest - anchor.xy);
    vec3 shift_m = shift * SIGMA_PER_WAVE_HEIGHT * feature_height_m * offshoreShare(basin);
    if (feature_kind == LAKE && basin.x < ROLLER_REACH * surfWidth_m())
        shift_m.z += surfAt(rest, basin.x).height_m;
    shift_m *= displacedShare(length(vec3(rest, anchor.z)));
    // The water makes way for an eye that a crest would cover.
    float headroom = -0.7 * anchor.z + 0.12 * out_m * heightToScene.x;
    vec3 position = vec3(rest + CHOPPINESS * toMapSlope(shift_m.xy) / metresPerUnit(),
        anchor.z + min(shift_m.z * heightToScene.x, headroom));

    vec2 shares = (rest - anchor.xy - feature_bounds.xy) / feature_bounds.zw;
    float inside = shares == clamp(shares, 0.0, 1.0) ? basin.x : -1.0;
    resting = vec4(rest, dot(position, viewForward()), inside);
    gl_Position = anchor.z < 0.0 ? clipPosition(position) : CULLED_VERTEX;
}
