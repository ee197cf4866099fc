// This file passes the columns that volume.frag reads.
#define SHARED_TEXELS 9
#include "radar/columns.glsl"

void shareColumns() {
    shareSiteColumns();
    SHARE(columns[8].xy, feature_elevations);
    SHARE(columns[8].z, feature_grid);
    SHARE(columns[8].w, feature_rings);
}
