// This pass brings large particles to full size. At an edge, it takes the texel from its own side.
#include "lib/pixel.glsl"

uniform sampler2D softParticleTexture;
uniform float softParticleStep;
out vec4 fragColor;

const float EDGE_GAP = 0.03;  // Depths that differ by about this share lie across an edge.

float gapTo(ivec2 texel, float stored) {
    return abs(texelFetch(sceneDepthTexture, texel * 2, 0).r - stored);
}

void main() {
    ivec2 size = textureSize(softParticleTexture, 0);
    vec2 uv = gl_FragCoord.xy / (softParticleStep * vec2(size));
    fragColor = textureLod(softParticleTexture, uv, 0.0);
    if (softParticleStep > 1.0 && fragColor != vec4(0.0)) {
        float stored = texelFetch(sceneDepthTexture, screenPixel(), 0).r;
        ivec2 first = max((screenPixel() - 1) >> 1, 0), last = min(first + 1, size - 1);
        vec2 gaps = vec2(gapTo(first, stored), gapTo(last, stored));
        if (abs(gaps.x - gaps.y) > EDGE_GAP * abs(1.0 - stored))
            fragColor = texelFetch(softParticleTexture, gaps.x < gaps.y ? first : last, 0);
    }
}
