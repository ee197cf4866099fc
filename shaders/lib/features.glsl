// One feature's row of the FeatureTable. After loadFeature(), column x reads as feature_x in
// both stages. With FEATURES_UNSHARED, each stage loads what it needs for itself.

#if defined(VERTEX_STAGE) || defined(FEATURES_UNSHARED)
#include "lib/table.glsl"

uniform sampler2D featureTable;
#ifdef FEATURES_UNSHARED
vec4 featureTexels[FEATURE_TEXELS];
#else
flat out vec4 featureTexels[FEATURE_TEXELS];
#endif

vec4 featureTexel(int index, int texel) { return tableTexel(featureTable, index * FEATURE_TEXELS + texel); }

void loadFeature(int index) {
    for (int i = 0; i < FEATURE_TEXELS; i++)
        featureTexels[i] = featureTexel(index, i);
}
#else
flat in vec4 featureTexels[FEATURE_TEXELS];
#endif
