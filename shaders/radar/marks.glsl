// This file draws what stands still on the ground: the covered area, the range rings, the sector's
// sides, the halo and a dot at the site. All numbers here are chosen for the look.

const float RING_ALPHA = 0.9;
const float DIMMING = 0.3;  // Darker ground sets the colour off, on a pale map too.
const float DOT_RADIUS_PX = 3.5, LARGEST_DOT = 0.03, DOT_WHITENESS = 0.55;

// Returns the distance to the nearest ring, and that ring's radius.
vec2 nearestRing(GroundSample at, PixelFootprint pixel) {
    float count = max(feature_rings, 1.0);
    float rim = 1.0 - CASING_HALF_WIDTH_PX * pixelRatio * min(pixel.outward, 0.03);
    float radius = min(max(round(at.radius * count), 1.0) / count, rim);
    return vec2(abs(at.radius - radius), radius / rim);
}

// Returns the cover of the core and of the casing, for the rings and the sector's sides.
vec2 lines(vec2 ring, float sides, PixelFootprint pixel) {
    float spacing = max(1.0 / max(feature_rings, 1.0), 1.0 - detailShown);
    float strength = min(feature_rings, 1.0) * (ring.y < 0.999 ? detailShown : 1.0);
    vec2 cover = strength * casedLine(ring.x, pixel.outward, spacing);
    float fromSide = sides - CASING_HALF_WIDTH_PX * pixelRatio * pixel.across;
    return HAS_SECTORS == 1 ? max(cover, casedLine(fromSide, pixel.across, 1.0)) : cover;
}

vec4 withDot(vec4 color, float radius_px) {
    vec2 cover = clamp(pixelRatio * vec2(DOT_RADIUS_PX, DOT_RADIUS_PX + 1.5) - radius_px, 0.0, 1.0);
    return withCasedLine(color, mix(feature_color.rgb, vec3(1.0), DOT_WHITENESS), cover);
}

vec4 marks(GroundSample at, PixelFootprint pixel, float bearing) {
    float filled = softEdge(at, pixel) * feature_fills;
    if (HAS_VOIDS == 1)
        filled *= hatching(doubtAt(at.offset, peek_doubt_tile(siteIndex)));
    float alpha = feature_fill * filled;
    float dimmed = mix(alpha, 1.0, DIMMING * filled * step(1e-3, feature_fill));
    vec4 color = vec4(feature_color.rgb * alpha, dimmed);

    float sides = intoSides(at, bearing), reach_px = CASING_HALF_WIDTH_PX * pixelRatio;
    vec2 ring = nearestRing(at, pixel);
    if (ring.x < reach_px * pixel.outward || sides < 2.0 * reach_px * pixel.across) {
        vec2 cover = RING_ALPHA * lines(ring, sides, pixel);
        color = withCasedLine(color, feature_color.rgb * sqrt(glowGain()), cover);
    }
    color *= pixel.seen * insideSides(sides, pixel);
    if (at.radius < LARGEST_DOT)
        color = withDot(color, at.radius / max(pixel.outward, pixel.across));
    return color;
}

// The halo marks the range, and shows whether or not the ground there is seen.
vec4 halo(GroundSample at) {
    const float BRIGHTNESS = 0.55, COVER = 0.75, SIDE_RANGES = 0.05;
    float left = 1.0 - abs(at.radius - 1.0) / HALO_REACH;
    float strength = feature_halo * left * left * left;
    strength *= smoothstep(-SIDE_RANGES, SIDE_RANGES, intoSides(at, bearingOf(at.offset)));
    return strength * vec4(BRIGHTNESS * feature_color.rgb, COVER);
}
