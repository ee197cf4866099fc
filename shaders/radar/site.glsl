// One site's geometry and sight lines. Offsets are east and north along geodesics, in ranges.
#include "lib/view.glsl"
#include "lib/features.glsl"
#include "lib/atlas.glsl"
#include "lib/time.glsl"

// A site's radius on screen, in pixels, at which each level of detail fades in.
const vec2 GROUND_PIXELS = vec2(7.0, 14.0);
const vec2 DETAIL_PIXELS = vec2(30.0, 70.0);

vec2 offsetOf(vec2 fromAnchor) {
    vec2 p = (fromAnchor - feature_bounds.xy) / feature_bounds.zw * 2.0 - 1.0;
    return mat2(feature_offset_linear) * p + mat2(feature_offset_squares) * (p * p) + feature_offset_cross * (p.x * p.y);
}

// From the anchor.
vec2 placeOf(vec2 offset) {
    vec2 site = feature_bounds.xy + 0.5 * feature_bounds.zw;
    return site + mat2(feature_map_linear) * offset + mat2(feature_map_squares) * (offset * offset) + feature_map_cross * (offset.x * offset.y);
}

// Columns and rows of the terrain's grid.
vec2 cellsOf(vec2 offset) {
    return mat2(feature_cell_linear) * offset + mat2(feature_cell_squares) * (offset * offset) + feature_cell_cross * (offset.x * offset.y);
}

vec2 heading(float bearing) { return vec2(sin(TAU * bearing), cos(TAU * bearing)); }

// In turns, to a hundredth of a degree, and much cheaper than atan().
float bearingOf(vec2 offset) {
    vec2 size = abs(offset);
    float ratio = min(size.x, size.y) / max(max(size.x, size.y), 1e-20), squared = ratio * ratio;
    float turn = ratio * (0.159030 + squared * (-0.051116 + squared * (0.023279 - 0.006205 * squared)));
    turn = size.x > size.y ? 0.25 - turn : turn;
    turn = offset.y < 0.0 ? 0.5 - turn : turn;
    return offset.x < 0.0 ? 1.0 - turn : turn;
}

// The shadow's height above the ground, and the ground's above the antenna. Where there is no
// ground, y is VOID and x is counted from the antenna.
vec2 groundAt(vec2 offset) {
    vec2 cells = cellsOf(offset), fine = cells + feature_fine_origin;
    bool near = all(lessThan(abs(fine - 0.5 * feature_fine_tile.zw), 0.5 * feature_fine_tile.zw - 0.5));
    vec2 coarse = cells * feature_coarse_origin.z + feature_coarse_origin.xy;
    return atlasTexel(near ? feature_fine_tile : feature_coarse_tile, near ? fine : coarse);
}

bool isVoid(vec2 ground) { return ground.y < 0.5 * VOID; }

// Whether the line of sight has crossed a void.
float doubtAt(vec2 offset) {
    vec2 coarse = cellsOf(offset) * feature_coarse_origin.z + feature_coarse_origin.xy;
    // Not filtered: the least bleeding from a neighbouring sheet's huge values would read as doubt.
    vec2 texel = clamp(floor(0.25 * coarse + 0.375), vec2(0.0), feature_doubt_tile.zw - 1.0);
    return texelFetch(atlas, ivec2(feature_doubt_tile.xy + texel), 0).x;
}

float targetOverGround_m(vec2 ground) {
    return feature_target_m - feature_above_sea * (feature_antenna_m + ground.y);
}

// The height of the highest beam above the ground.
float ceiling_m(vec2 ground, float radius) {
    return radius * (feature_range_m * feature_steepest_beam + radius * feature_drop_m) - ground.y;
}

// Positive where a point this high above the ground is in sight and in the beam.
float clearance_m(vec2 ground, float radius, float above_m) {
    float lowest_m = feature_above_sea > 0.0 ? max(ground.x, 0.0) : ground.x;
    return min(above_m - lowest_m + TOLERANCE_M, ceiling_m(ground, radius) - above_m);
}

// In turns, positive inside the sector.
float intoSector(float bearing) {
    float fromMiddle = abs(fract(bearing - feature_sector.x - 0.5 * feature_sector.y + 0.5) - 0.5);
    return feature_sector.y < 1.0 ? 0.5 * feature_sector.y - fromMiddle : 1.0;
}

float intoBand_m(float altitude_m) { return min(altitude_m - feature_band_m.x, feature_band_m.y - altitude_m); }

// The sweep's bearing at a phase of its period.
float beamAt(float phase) {
    return feature_swings > 0.0 ? feature_sector.x + feature_sector.y * (1.0 - abs(1.0 - 2.0 * phase)) : phase;
}

// The turns that the sweep has travelled since it last crossed a bearing.
float behindBeam(float bearing, float phase) {
    float half_ = 0.5 * fract(bearing - feature_sector.x) / feature_sector.y;
    float swung = 2.0 * feature_sector.y * min(fract(phase - half_), fract(phase + half_));
    return feature_swings > 0.0 ? swung : fract(phase - bearing);
}

float trailAt(float behind, float length_) {
    float left = max(1.0 - behind / length_, 0.0);
    return left * left * (0.4 + 0.6 * left);
}

#ifdef VERTEX_STAGE

// The site's radius in pixels, or 0 off screen. It reads few texels, so that such sites stay cheap.
float radiusOnScreen(int index, bool withVolume) {
    vec4 bounds = peek_bounds(index);
    vec2 heights_m = peek_heights_m(index);
    float radius = 0.5 * max(bounds.z, bounds.w);
    vec3 site = vec3(anchorFromEye(peek_anchor(index)) + bounds.xy + 0.5 * bounds.zw, heightFromEye(peek_antenna_m(index)));
    float tall = heights_m.y - heights_m.x + (withVolume ? 1.2 * peek_range_m(index) : 0.0);
    float reach = length(vec2(radius, tall * heightToScene.x));
    vec4 clip = clipPosition(site);
    vec2 lens = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    vec2 slack = reach * (isPerspective() ? sqrt(1.0 + lens * lens) : lens) + 0.02 * abs(clip.w);
    bool outside = any(greaterThan(abs(clip.xy) - clip.w, slack));
    return outside ? 0.0 : radius / pixelSize(max(length(site), 1e-3));
}
#endif
