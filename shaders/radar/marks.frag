// This pass draws what stands still on the ground: the covered area, the range rings, the sector's
// sides and a dot at the site. All numbers here are chosen for the look.
#include "radar/antialias.glsl"
#include "lib/output.glsl"

const float RING_ALPHA = 0.7;
const float DIMMING = 0.3;  // Darker ground sets the colour off, on a pale map too.
const float DOT_RADIUS_PX = 3.5, LARGEST_DOT = 0.03, DOT_WHITENESS = 0.55;

float rangeRings(GroundSample at, PixelFootprint pixel) {
    float spacing = 1.0 / max(feature_rings, 1.0);
    float rim = 1.0 - LINE_HALF_WIDTH_PX * min(pixel.outward, 0.1);
    float nearest = min(max(round(at.radius / spacing), 1.0) * spacing, rim);
    float ring = line(at.radius - nearest, pixel.outward, max(spacing, 1.0 - detailShown));
    return min(feature_rings, 1.0) * ring * (nearest < rim ? detailShown : 1.0);
}

vec4 marks(GroundSample at, PixelFootprint pixel) {
    float sides = intoSides(at, bearingOf(at.offset));
    float sideLine = line(sides - LINE_HALF_WIDTH_PX * pixel.across, pixel.across, 1.0);
    float lines = RING_ALPHA * max(rangeRings(at, pixel), sideLine);
    float filled = softEdge(at, pixel) * feature_fills * hatching(doubtAt(at.offset));
    float alpha = mix(feature_fill * filled, 1.0, lines);
    float dimmed = mix(alpha, 1.0, DIMMING * filled * step(1e-3, feature_fill));
    float shown = pixel.seen * clamp(0.5 + sides / pixel.across, 0.0, 1.0);
    vec4 color = vec4(feature_color.rgb * alpha, dimmed) * shown;

    float radius_px = at.radius / max(pixel.outward, pixel.across);
    float inDot = clamp(DOT_RADIUS_PX * pixelRatio - radius_px, 0.0, 1.0)
        * step(at.radius, LARGEST_DOT);
    return mix(color, vec4(mix(feature_color.rgb, vec3(1.0), DOT_WHITENESS), 1.0), inDot);
}

void main() {
    shareColumns();
    Ray ray = pixelRay();
    float depth = sceneDepth();
    GroundSample at = locate(ray, depth, site.xy);
    if (isNearRange(at, depth))
        readGround(at, ray, depth, site.xy);
    Derivatives change = derivativesOf(at);
    fragColor = vec4(0.0);
    if (at.covered)
        fragColor = marks(at, footprintOf(at, change)) * (groundShown * feature_color.a * opacity);
}
