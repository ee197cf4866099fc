// This file passes a site's columns to the fragment stage (see lib/features.glsl). A whole row is
// larger than the 60 components that OpenGL 3.3 promises, so each pass shares only what it reads.
// The including file first defines SHARED_TEXELS, and both stages then call the same functions.
#include "radar/site.glsl"

FLAT_VARYING vec4 columns[SHARED_TEXELS];
FLAT_VARYING uvec4 packedTiles;  // The places of the fine and the coarse tile take 16 bits each.

// It fills columns[0] to columns[7].
void shareSiteColumns() {
    SHARE(columns[0], feature_bounds);
    SHARE(columns[1], feature_color);
    SHARE(columns[2], feature_cell_linear);
    SHARE(columns[3], feature_cell_squares);
    SHARE(columns[4].xy, feature_cell_cross);
    SHARE(columns[4].zw, feature_fine_origin);
    SHARE(columns[5].xyz, feature_coarse_origin);
    SHARE(columns[5].w, feature_antenna_m);
    SHARE(columns[6].xy, feature_band_m);
    SHARE(columns[6].zw, feature_sector);
    SHARE(columns[7].x, feature_range_m);
    SHARE(columns[7].y, feature_steepest_beam);
    SHARE(columns[7].z, feature_drop_m);
    SHARE(columns[7].w, feature_target_m);
#ifdef VERTEX_STAGE
    packedTiles = uvec4(feature_fine_tile) | uvec4(feature_coarse_tile) << 16;
#else
    feature_fine_tile = vec4(ivec4(packedTiles & 0xFFFFu));
    feature_coarse_tile = vec4(ivec4(packedTiles >> 16));
    // What no site of the layer uses is a constant here, and the compiler drops its work.
    feature_sector = HAS_SECTORS == 1 ? feature_sector : vec2(0.0, 1.0);
#endif
}
