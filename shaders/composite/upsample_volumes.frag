// Brings the half-size air to full size, without letting it bleed across the edge of a hill.
#include "lib/pixel.glsl"

uniform sampler2D volumeTexture;
out vec4 fragColor;

void byDepth() {
    ivec2 last = textureSize(volumeTexture, 0) - 1;
    ivec2 first = (screenPixel() - 1) >> 1;
    vec4 air[4];
    ivec2 at[4];
    for (int i = 0; i < 4; i++) {
        at[i] = clamp(first + ivec2(i & 1, i >> 1), ivec2(0), last);
        air[i] = texelFetch(volumeTexture, at[i], 0);
    }
    fragColor = vec4(0.0);
    if (air[0].a + air[1].a + air[2].a + air[3].a > 0.0) {
        // Equal weights where depths agree, which also evens out the march's jitter.
        float depth = sceneDepth(), total = 0.0;
        for (int i = 0; i < 4; i++) {
            float gap = abs(sceneDepthAt(2 * at[i]) - depth) / abs(depth);
            float weight = 1.0 / (min(gap, 1e3) + 0.02);
            fragColor += air[i] * weight * weight;
            total += weight * weight;
        }
        fragColor /= total;
    }
}

void main() {
    if (volumeStep > 2.0)
        fragColor = textureLod(volumeTexture, (gl_FragCoord.xy + 1.5) / (volumeStep * vec2(textureSize(volumeTexture, 0))), 0.0);
    else
        byDepth();
}
