// What stands still on the ground: the covered area, the range rings and the sector's sides.
#include "radar/ground.glsl"
#include "lib/output.glsl"

const float RING_ALPHA = 0.7;
const float DIMMING = 0.3;  // darker ground sets the colour off, on a pale map too

void shade(Ray ray, float depth) {
    Spot spot = spotAt(ray, depth, site.xy);
    Around near = around(spot);
    if (spot.covered) {
        float spacing = 1.0 / max(feature_rings, 1.0), rim = 1.0 - 1.3 * min(near.outward, 0.1);
        float nearestRing = min(max(round(spot.radius / spacing), 1.0) * spacing, rim);
        float ring = min(feature_rings, 1.0) * line(spot.radius - nearestRing, near.outward, max(spacing, 1.0 - detailShown));
        ring *= nearestRing < rim ? detailShown : 1.0;
        float sides = intoSides(spot, bearingOf(spot.offset));
        float lines = RING_ALPHA * max(ring, line(sides - 1.3 * near.across, near.across, 1.0));
        float hub = clamp(3.5 * pixelRatio - spot.radius / max(near.outward, near.across), 0.0, 1.0) * step(spot.radius, 0.03);

        float filled = softEdge(spot, near) * feature_fills * unhatched(doubtAt(spot.offset));
        float alpha = mix(feature_fill * filled, 1.0, lines);
        float shown = near.seen * clamp(0.5 + sides / near.across, 0.0, 1.0);
        fragColor = vec4(feature_color.rgb * alpha, mix(alpha, 1.0, DIMMING * filled * step(1e-3, feature_fill))) * shown;
        fragColor = mix(fragColor, vec4(mix(feature_color.rgb, vec3(1.0), 0.55), 1.0), hub);
        fragColor *= groundShown * feature_color.a * opacity;
    }
}

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec3 rough = roughOffset(ray, depth);
    fragColor = vec4(0.0);
    if (length(rough.xy) < 1.05 + rough.z)
        shade(ray, depth);
}
