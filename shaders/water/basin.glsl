// A body of water's shore and depth, whatever its kind (see effects/water/body.py).
#include "lib/view.glsl"
#include "lib/footprint.glsl"

// The distance in from the shore, negative on land, and the depth, both in metres.
vec2 basinAt(vec2 fromAnchor) {
    vec2 stored = footprintAt(fromAnchor);
    return feature_kind == FLOOD ? (feature_stage_m - stored) * vec2(1.0 / SHORE_SLOPE, 1.0) : stored;
}

// `surface` is the anchor from the eye, at the water's level.
bool holdsEye(vec3 surface) {
#ifdef MAP_VIEW
    return true;
#else
    vec2 shares = (-surface.xy - feature_bounds.xy) / feature_bounds.zw;
    return surface.z > 0.0 && feature_slopes == 0.0 && shares == clamp(shares, 0.0, 1.0) && basinAt(-surface.xy).x > 0.0;
#endif
}
