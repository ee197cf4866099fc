// This file passes the columns that paint.glsl reads. The rarer looks read the table themselves.
#define SHARED_TEXELS 13
#include "radar/columns.glsl"

// It holds the anchor from the eye, and how much of the site's ground and of its detail show.
FLAT_VARYING vec4 site;
#define groundShown site.z
#define detailShown site.w
#define siteIndex int(columns[12].z)
#define sweepPhase columns[12].w

const float HALO_REACH = 0.16;  // The halo fades out over this share of the range, on each side.

void shareColumns() {
    shareSiteColumns();
    SHARE(columns[8], feature_offset_linear);
    SHARE(columns[9], feature_offset_squares);
    SHARE(columns[10].xy, feature_offset_cross);
    SHARE(columns[10].z, feature_steepest);
    SHARE(columns[10].w, feature_edge);
    SHARE(columns[11].x, feature_trail);
    SHARE(columns[11].y, feature_glow);
    SHARE(columns[11].z, feature_rings);
    SHARE(columns[11].w, feature_fill);
    SHARE(columns[12].x, feature_halo);
    // Five switches share a component, as its bits.
#ifdef VERTEX_STAGE
    columns[12].y = feature_above_sea + 2.0 * feature_scans + 4.0 * feature_swings
        + 8.0 * feature_fills + 16.0 * step(feature_turning, 0.0);
#else
    int switches = int(columns[12].y);
    feature_above_sea = float(switches & HAS_ALTITUDES);
    feature_scans = float(switches >> 1 & 1);
    feature_swings = float(switches >> 2 & HAS_SECTORS);
    feature_fills = float(switches >> 3 & 1);
    feature_turning = 1.0 - 2.0 * float(switches >> 4);
#endif
}
