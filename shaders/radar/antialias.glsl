// This file smooths the edges and lines that marks.frag and sweep.frag draw on the ground.
#include "radar/ground_columns.glsl"
#include "radar/ground.glsl"

const float LINE_HALF_WIDTH_PX = 1.3;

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
    return PixelFootprint(inside.x * inside.y, sizes.x, sizes.y);
}

// Returns the cover of a thin line, which fades where a pixel spans too much of the lines' spacing.
float line(float offset, float perPixel, float spacing) {
    const float CROWDED_SHARE = 0.06;
    float cover = max(1.0 - abs(offset) / (LINE_HALF_WIDTH_PX * pixelRatio * perPixel), 0.0);
    return cover * clamp(CROWDED_SHARE * spacing / perPixel, 0.0, 1.0);
}

float softEdge(GroundSample at, PixelFootprint pixel) {
    return smoothstep(0.0, max(feature_edge, pixel.outward), 1.0 - at.radius);
}

// Returns the distance in from the sector's sides, in ranges.
float intoSides(GroundSample at, float bearing) {
    return feature_sector.y < 1.0 ? intoSector(bearing) * TAU * at.radius : 1.0;
}
