// This pass brings fog and cloud to full size, without letting them bleed across a hill's edge.
#include "composite/reduced.glsl"

out vec4 fragColor;

const float SAME_DEPTH = 0.02;  // Depths that differ by less than this share get like weights.

void upsampleByDepth() {
    ivec2 last = textureSize(volumeTexture, 0) - 1;
    int shift = int(volumeStep) - 1;  // A texel covers one pixel or two.
    ivec2 first = (screenPixel() - 1) >> shift;
    vec4 texels[4];
    ivec2 at[4];
    for (int i = 0; i < 4; i++) {
        at[i] = clamp(first + ivec2(i & 1, i >> 1), ivec2(0), last);
        texels[i] = texelFetch(volumeTexture, at[i], 0);
    }
    fragColor = vec4(0.0);
    if (texels[0].a + texels[1].a + texels[2].a + texels[3].a > 0.0) {
        // Equal weights, where depths agree, also even out the march's jitter.
        float depth = sceneDepth(), total = 0.0;
        for (int i = 0; i < 4; i++) {
            float gap = abs(sceneDepthAt(at[i] << shift) - depth) / abs(depth);
            float weight = 1.0 / (min(gap, 1e3) + SAME_DEPTH);
            fragColor += texels[i] * weight * weight;
            total += weight * weight;
        }
        fragColor /= total;
    }
}

void main() {
    if (volumeStep > 2.0)
        fragColor = stretchedVolumes();
    else
        upsampleByDepth();
}
