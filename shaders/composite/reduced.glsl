// This file brings the targets of reduced size to full size.
#include "lib/pixel.glsl"

uniform sampler2D volumeTexture, softParticleTexture;
uniform float softParticleStep;

// This is quick, but lets fog bleed across a hill's edge.
vec4 stretchedVolumes() {
    vec2 uv = (vec2(screenPixel()) + 2.0) / (volumeStep * vec2(textureSize(volumeTexture, 0)));
    return textureLod(volumeTexture, uv, 0.0);
}

float gapTo(ivec2 texel, float stored) {
    return abs(texelFetch(sceneDepthTexture, texel * 2, 0).r - stored);
}

// At an edge, this takes the texel from the pixel's own side.
vec4 upsampledParticles() {
    const float EDGE_GAP = 0.03;  // Depths that differ by about this share lie across an edge.
    ivec2 size = textureSize(softParticleTexture, 0);
    vec2 uv = gl_FragCoord.xy / (softParticleStep * vec2(size));
    vec4 color = textureLod(softParticleTexture, uv, 0.0);
    if (softParticleStep > 1.0 && color != vec4(0.0)) {
        float stored = texelFetch(sceneDepthTexture, screenPixel(), 0).r;
        ivec2 first = max((screenPixel() - 1) >> 1, 0), last = min(first + 1, size - 1);
        vec2 gaps = vec2(gapTo(first, stored), gapTo(last, stored));
        if (abs(gaps.x - gaps.y) > EDGE_GAP * abs(1.0 - stored))
            color = texelFetch(softParticleTexture, gaps.x < gaps.y ? first : last, 0);
    }
    return color;
}
