// This file passes the columns that marks.frag or, with SWEPT, sweep.frag reads.
#define SHARED_TEXELS 13
#include "radar/columns.glsl"

// It holds the anchor from the eye, and how much of the site's ground and of its detail show.
FLAT_VARYING vec4 site;
#define groundShown site.z
#define detailShown site.w

void shareColumns() {
    shareSiteColumns();
    SHARE(columns[8], feature_offset_linear);
    SHARE(columns[9], feature_offset_squares);
    SHARE(columns[10].xy, feature_offset_cross);
    SHARE(columns[10].z, feature_steepest);
    SHARE(columns[10].w, feature_edge);
#ifdef SWEPT
    SHARE(columns[11].x, feature_fine_rate);
    SHARE(columns[11].y, feature_pulse_rate);
    SHARE(columns[11].z, feature_ripples);
    SHARE(columns[11].w, feature_sparks);
    SHARE(columns[12].x, feature_rate);
    SHARE(columns[12].y, feature_trail);
    SHARE(columns[12].z, feature_glow);
    // Three switches share the last component, as its bits.
#ifdef VERTEX_STAGE
    columns[12].w = feature_above_sea + 2.0 * feature_scans + 4.0 * feature_swings;
#else
    int switches = int(columns[12].w);
    feature_above_sea = float(switches & 1);
    feature_scans = float(switches >> 1 & 1);
    feature_swings = float(switches >> 2);
#endif
#else
    SHARE(columns[11], feature_doubt_tile);
    SHARE(columns[12].x, feature_rings);
    SHARE(columns[12].y, feature_fill);
    SHARE(columns[12].z, feature_fills);
    SHARE(columns[12].w, feature_above_sea);
#endif
}
