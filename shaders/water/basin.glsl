// This file gives the shore and the depth of any kind of water body (see effects/water/body.py).
#include "lib/view.glsl"
#include "lib/footprint.glsl"

// Returns the distance in from the shore, negative on land, and the depth, both in metres.
vec2 basinAt(vec2 fromAnchor) {
    vec2 stored = footprintAt(fromAnchor);
    vec2 flooded = (feature_stage_m - stored) * vec2(1.0 / SHORE_SLOPE, 1.0);
    return feature_kind == FLOOD ? flooded : stored;
}

#if defined(CURRENTS) || defined(CLASSES_BY_VALUE)
// A texel holds the current in m/s along the map's axes, and the value that picks its class.
uniform sampler2D floodValues;

vec3 floodValuesAt(vec2 fromAnchor) {
    vec2 texel = (fromAnchor - feature_bounds.xy) / feature_bounds.zw * feature_tile.zw;
    texel = feature_tile.xy + clamp(texel, vec2(0.5), feature_tile.zw - 0.5);
    return textureLod(floodValues, texel / vec2(textureSize(floodValues, 0)), 0.0).rgb;
}
#endif

// Where the terrain shows no bed, the bed is taken to fall away from the shore.
float waterDepth_m(vec2 basin) { return max(basin.y, feature_has_no_bed * SHORE_SLOPE * basin.x); }

// Returns whether the eye is under water. `surface` is the anchor from the eye, at its level.
bool holdsEye(vec3 surface) {
#ifdef MAP_VIEW
    return true;
#else
    vec2 shares = (-surface.xy - feature_bounds.xy) / feature_bounds.zw;
    bool isBelowLevel = surface.z > 0.0 && feature_slopes == 0.0;
    return isBelowLevel && shares == clamp(shares, 0.0, 1.0) && basinAt(-surface.xy).x > 0.0;
#endif
}
