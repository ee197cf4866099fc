// This file passes the columns that model.frag reads (see lib/features.glsl). With a material's
// varyings, the whole row would be more than OpenGL 3.3 promises.
#define FEATURES_UNSHARED
#include "lib/features.glsl"

FLAT_VARYING vec4 columns[3];

void shareColumns() {
    SHARE(columns[0], feature_color);
    SHARE(columns[1], feature_line_color);
    SHARE(columns[2].xy, feature_wind_m_s);
    SHARE(columns[2].z, feature_line_px);
    SHARE(columns[2].w, feature_scan_s);
}
