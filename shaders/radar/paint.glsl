// This is the fragment shader of a pass on the ground. With MARKED it draws what stands still, and
// with SWEPT what moves. A pass with both reads the ground only once.
#include "radar/antialias.glsl"
#include "lib/light.glsl"
#include "lib/output.glsl"
#ifdef MARKED
#include "radar/marks.glsl"
#endif
#ifdef SWEPT
#include "radar/sweep.glsl"
#endif

void main() {
    shareColumns();
    Ray ray = pixelRay();
    float depth = sceneDepth();
    GroundSample at = locate(ray, depth, site.xy);
    bool isWanted = isNearRange(at, depth);
#ifndef MARKED
    isWanted = isWanted && mayBeLit(at, ray, depth);
#endif
    if (isWanted)
        readGround(at, ray, depth, site.xy);
    Derivatives change = derivativesOf(at);
    vec4 color = vec4(0.0);
    if (at.covered) {
        PixelFootprint pixel = footprintOf(at, change);
        float bearing = bearingOf(at.offset);
#ifdef MARKED
        color = marks(at, pixel, bearing);
#endif
#ifdef SWEPT
        if (pixel.seen > 0.0 && isInLight(at, pixel, bearing)) {
            vec4 light = shade(at, pixel, bearing);
            color = light + (1.0 - light.a) * color;
        }
#endif
    }
#ifdef MARKED
    if (HAS_HALOS == 1 && depth < SKY_DEPTH && abs(at.radius - 1.0) < HALO_REACH)
        color += (1.0 - color.a) * halo(at);
#endif
    fragColor = color * (groundShown * feature_color.a * opacity);
#ifdef SWEPT
    if (color != vec4(0.0))
        fragColor = behindVolumes(fragColor);
#endif
}
