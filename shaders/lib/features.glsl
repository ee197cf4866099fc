// One feature's row of the FeatureTable. After loadFeature(), column x reads as feature_x in
// both stages.

#ifdef VERTEX_STAGE
#include "lib/table.glsl"

uniform sampler2D featureTable;
flat out vec4 featureTexels[FEATURE_TEXELS];

void loadFeature(int index) {
    for (int i = 0; i < FEATURE_TEXELS; i++)
        featureTexels[i] = tableTexel(featureTable, index * FEATURE_TEXELS + i);
}
#else
flat in vec4 featureTexels[FEATURE_TEXELS];
#endif
