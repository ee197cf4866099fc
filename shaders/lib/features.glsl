// This file reads one feature's row of a FeatureTable (see render/packing.py).
//
// After loadFeature() in the vertex shader, both stages read a column such as `color` as
// `feature_color`. That takes a varying for every four floats, and OpenGL 3.3 promises only 15.
// With FEATURES_UNSHARED, no varyings are made. Each stage then loads the row for itself, or a
// function that both stages call passes chosen columns with SHARE().

#if defined(VERTEX_STAGE) || defined(FEATURES_UNSHARED)
#include "lib/table.glsl"

uniform sampler2D featureTable;
#ifdef FEATURES_UNSHARED
vec4 featureTexels[FEATURE_TEXELS];
#else
flat out vec4 featureTexels[FEATURE_TEXELS];
#endif

vec4 featureTexel(int index, int texel) {
    return tableTexel(featureTable, index * FEATURE_TEXELS + texel);
}

void loadFeature(int index) {
    for (int i = 0; i < FEATURE_TEXELS; i++)
        featureTexels[i] = featureTexel(index, i);
}
#else
flat in vec4 featureTexels[FEATURE_TEXELS];
#endif

// SHARE() writes a column to a FLAT_VARYING in the vertex stage, and reads it back in the other.
#ifdef VERTEX_STAGE
#define FLAT_VARYING flat out
#define SHARE(slot, column) slot = column
#else
#define FLAT_VARYING flat in
#define SHARE(slot, column) column = slot
#endif
