// This file smooths the edges and lines that marks.glsl and sweep.glsl draw on the ground.
#include "radar/ground_columns.glsl"
#include "radar/ground.glsl"

// A line is a bright core in a dark casing, so that it shows on pale and on dark ground.
const float LINE_HALF_WIDTH_PX = 1.3, CASING_HALF_WIDTH_PX = 2.6, CASING_ALPHA = 0.88;

// These are a sample's changes from pixel to pixel.
struct Derivatives {
    mat2 offset;
    vec2 margins;
};

// Call it outside any branch, as GLSL leaves derivatives undefined inside one.
Derivatives derivativesOf(GroundSample at) {
    vec2 margins = vec2(at.clearance_m, at.intoBand_m);
    return Derivatives(mat2(dFdx(at.offset), dFdy(at.offset)), fwidth(margins));
}

struct PixelFootprint {
    float seen;     // The site sees the target over this share of the pixel.
    float outward;  // This is the pixel's size along the radius, in ranges.
    float across;   // This is its size across the radius.
};

PixelFootprint footprintOf(GroundSample at, Derivatives change) {
    const float LARGEST_STEP = 0.03, NO_BAND_M = 1.5e7;
    vec2 margins = vec2(at.clearance_m, at.intoBand_m);
    vec2 inside = clamp(0.5 + margins / (change.margins + 1e-9), 0.0, 1.0);
    inside.y = feature_band_m.y - feature_band_m.x > NO_BAND_M ? 1.0 : inside.y;
    vec2 outward = at.offset / max(at.radius, 1e-9), across = vec2(outward.y, -outward.x);
    vec2 sizes = vec2(length(outward * change.offset), length(across * change.offset));
    sizes = min(sizes, 1.0) + 1e-9;
    // A neighbour on another surface, or out of range, says nothing of the edge here.
    bool broken = sizes.x > LARGEST_STEP || at.radius + 2.0 * sizes.x > SAMPLED_RADIUS;
    inside = broken ? step(0.0, margins) : inside;
    return PixelFootprint(inside.x * (HAS_BANDS == 1 ? inside.y : 1.0), sizes.x, sizes.y);
}

// Returns the cover of a line's core and of its casing. Both fade where a pixel spans too much of
// the lines' spacing.
vec2 casedLine(float offset, float perPixel, float spacing) {
    const float CROWDED_SHARE = 0.06;
    const vec2 SHARPNESS = vec2(1.0, 0.8);
    float offset_px = abs(offset) / (pixelRatio * perPixel);
    vec2 cover = (vec2(LINE_HALF_WIDTH_PX, CASING_HALF_WIDTH_PX) - offset_px) * SHARPNESS;
    return clamp(cover, 0.0, 1.0) * clamp(CROWDED_SHARE * spacing / perPixel, 0.0, 1.0);
}

// Lays such a line over a premultiplied colour.
vec4 withCasedLine(vec4 color, vec3 core, vec2 cover) {
    // The eye sees light by about its square root, so the casing darkens by a square.
    float left = mix(1.0, sqrt(1.0 - CASING_ALPHA), cover.y);
    color.a = 1.0 - (1.0 - color.a) * left * left;
    return mix(color, vec4(core, 1.0), cover.x * sqrt(cover.x));
}

float softEdge(GroundSample at, PixelFootprint pixel) {
    return smoothstep(0.0, max(feature_edge, pixel.outward), 1.0 - at.radius);
}

// Returns the distance in from the sector's sides, in ranges.
float intoSides(GroundSample at, float bearing) {
    return feature_sector.y < 1.0 ? intoSector(bearing) * TAU * at.radius : 1.0;
}

// Returns the share of the pixel that lies inside the sector.
float insideSides(float sides, PixelFootprint pixel) {
    return HAS_SECTORS == 1 ? clamp(0.5 + sides / pixel.across, 0.0, 1.0) : 1.0;
}
