// This file gives one site's geometry and sight lines. An offset runs east and north from the site
// along geodesics, and is 1 at the radar's range. Bearings are in turns.
#define FEATURES_UNSHARED
#include "lib/view.glsl"
#include "lib/features.glsl"
#include "lib/atlas.glsl"
#include "lib/time.glsl"

uniform float hasObjects;

// A site's ground and its detail fade in between these radii on the screen.
const vec2 GROUND_PIXELS = vec2(7.0, 14.0);
const vec2 DETAIL_PIXELS = vec2(30.0, 70.0);

// Returns the offset of a position on the map, by a quadratic that radar/columns.py has fitted.
vec2 offsetOf(vec2 fromAnchor) {
    vec2 p = (fromAnchor - feature_bounds.xy) / feature_bounds.zw * 2.0 - 1.0;
    vec2 terms = mat2(feature_offset_linear) * p + mat2(feature_offset_squares) * (p * p);
    return terms + feature_offset_cross * (p.x * p.y);
}

// Returns the position of an offset on the map, from the anchor.
vec2 positionOf(vec2 offset) {
    vec2 site = feature_bounds.xy + 0.5 * feature_bounds.zw;
    vec2 linear = mat2(feature_map_linear) * offset;
    vec2 squares = mat2(feature_map_squares) * (offset * offset);
    return site + linear + squares + feature_map_cross * (offset.x * offset.y);
}

// Returns the same in columns and rows of the terrain's grid, from the site.
vec2 cellsOf(vec2 offset) {
    vec2 terms = mat2(feature_cell_linear) * offset
        + mat2(feature_cell_squares) * (offset * offset);
    return terms + feature_cell_cross * (offset.x * offset.y);
}

vec2 heading(float bearing) { return vec2(sin(TAU * bearing), cos(TAU * bearing)); }

// A polynomial gives the bearing to a hundredth of a degree, and is much cheaper than atan().
float bearingOf(vec2 offset) {
    vec2 size = abs(offset);
    float ratio = min(size.x, size.y) / max(max(size.x, size.y), 1e-20), squared = ratio * ratio;
    float inner = -0.051116 + squared * (0.023279 - 0.006205 * squared);
    float turn = ratio * (0.159030 + squared * inner);
    turn = size.x > size.y ? 0.25 - turn : turn;
    turn = offset.y < 0.0 ? 0.5 - turn : turn;
    return offset.x < 0.0 ? 1.0 - turn : turn;
}

// Returns the height of the radar shadow above the ground, and that of the ground above the
// antenna. Where there is no ground, y is VOID and x is counted from the antenna.
vec2 groundAt(vec2 offset) {
    vec2 cells = cellsOf(offset), fine = cells + feature_fine_origin;
    vec2 halfSize = 0.5 * feature_fine_tile.zw;
    bool near = HAS_COARSE_MAPS == 0 || all(lessThan(abs(fine - halfSize), halfSize - 0.5));
    vec2 coarse = cells * feature_coarse_origin.z + feature_coarse_origin.xy;
    vec2 ground = atlasTexel(near ? feature_fine_tile : feature_coarse_tile, near ? fine : coarse);
    // A plain disc has no shadows, and lies at the antenna's height where there is no ground.
    return IS_PLAIN_DISC == 1 ? vec2(-1.0, ground.y < 0.5 * VOID ? 0.0 : ground.y) : ground;
}

bool isVoid(vec2 ground) { return ground.y < 0.5 * VOID; }

// Returns 1 if the line of sight has crossed a void in the terrain, which makes it doubtful.
float doubtAt(vec2 offset, vec4 tile) {
    vec2 coarse = cellsOf(offset) * feature_coarse_origin.z + feature_coarse_origin.xy;
    // It is not filtered, as any bleeding from a neighbouring tile's huge values would read as 1.
    vec2 texel = clamp(floor(0.25 * coarse + 0.375), vec2(0.0), tile.zw - 1.0);
    return texelFetch(atlas, ivec2(tile.xy + texel), 0).x;
}

float targetOverGround_m(vec2 ground) {
    return feature_target_m - feature_above_sea * (feature_antenna_m + ground.y);
}

// Returns the height of the highest beam above the ground.
float ceiling_m(vec2 ground, float radius) {
    return radius * (feature_range_m * feature_steepest_beam + radius * feature_drop_m) - ground.y;
}

// The result is positive where a point this high above the ground is in sight and in the beam.
float clearance_m(vec2 ground, float radius, float above_m) {
    float lowest_m = feature_above_sea > 0.0 ? max(ground.x, 0.0) : ground.x;
    float over_m = above_m - lowest_m + TOLERANCE_M;
    over_m = HAS_CEILINGS == 1 ? min(over_m, ceiling_m(ground, radius) - above_m) : over_m;
    return IS_PLAIN_DISC == 1 ? 1.0 : over_m;
}

// Returns the turns to the sector's nearer side, which are positive inside it.
float intoSector(float bearing) {
    float fromMiddle = abs(fract(bearing - feature_sector.x - 0.5 * feature_sector.y + 0.5) - 0.5);
    return feature_sector.y < 1.0 ? 0.5 * feature_sector.y - fromMiddle : 1.0;
}

float intoBand_m(float altitude_m) {
    return min(altitude_m - feature_band_m.x, feature_band_m.y - altitude_m);
}

// Returns the share of its period that the sweep has reached.
float phaseNow() { return fract(cycle(feature_rate) + feature_first_phase); }

// Returns the sweep's bearing at a phase of its period.
float beamAt(float phase) {
    float swung = feature_sector.x + feature_sector.y * (1.0 - abs(1.0 - 2.0 * phase));
    return feature_swings > 0.0 ? swung : feature_turning * phase;
}

// Returns the turns that the sweep has travelled since it last crossed a bearing.
float behindBeam(float bearing, float phase) {
    float half_ = 0.5 * fract(bearing - feature_sector.x) / feature_sector.y;
    float swung = 2.0 * feature_sector.y * min(fract(phase - half_), fract(phase + half_));
    return feature_swings > 0.0 ? swung : fract(phase - feature_turning * bearing);
}

// Returns the trail's brightness, from 1 at the beam to 0 at its end. The curve sets the look.
float trailAt(float behind, float length_) {
    float left = max(1.0 - behind / length_, 0.0);
    return left * left * (0.4 + 0.6 * left);
}

#ifdef VERTEX_STAGE
// Exaggeration stretches heights only up to the highest ground in range, so a dome stays a dome.
vec3 airFromEye(vec2 fromAnchor, float altitude_m) {
    float z = uprightFromEye(altitude_m, feature_ground_m.y);
    return vec3(anchorFromEye(feature_anchor) + fromAnchor, z);
}

// QGIS's mesh may stand this far in front of a marker on the ground, and must not hide it.
const float MARKER_BIAS_PIXELS = 40.0;

// Returns how much of a site's ground and of its detail show at this radius.
vec2 levelsOfDetail(float pixels) {
    float ground = smoothstep(GROUND_PIXELS.x, GROUND_PIXELS.y, pixels);
    return vec2(ground, smoothstep(DETAIL_PIXELS.x, DETAIL_PIXELS.y, pixels));
}

vec3 antennaFromEye(int index) {
    vec4 bounds = peek_bounds(index);
    vec2 middle = anchorFromEye(peek_anchor(index)) + bounds.xy + 0.5 * bounds.zw;
    return vec3(middle, heightFromEye(peek_antenna_m(index)));
}

// Returns the site's radius in pixels, or 0 off the screen. It reads few texels, to stay cheap.
float radiusOnScreen(int index, bool withVolume) {
    vec4 bounds = peek_bounds(index);
    vec2 heights_m = peek_heights_m(index);
    float radius = 0.5 * max(bounds.z, bounds.w);
    vec3 site = antennaFromEye(index);
    float tall = heights_m.y - heights_m.x + (withVolume ? 1.2 * peek_range_m(index) : 0.0);
    float reach = length(vec2(radius, tall * heightToScene.x));
    vec4 clip = clipPosition(site);
    vec2 lens = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    vec2 slack = reach * (isPerspective() ? sqrt(1.0 + lens * lens) : lens) + 0.02 * abs(clip.w);
    bool outside = any(greaterThan(abs(clip.xy) - clip.w, slack));
    return outside ? 0.0 : radius / pixelSize(max(length(site), 1e-3));
}
#endif
