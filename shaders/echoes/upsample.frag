// This brings the echoes to full size, and puts back the cloud that lies in front of them.
#include "lib/pixel.glsl"
#include "lib/fog.glsl"

uniform sampler2D echoTexture, echoDepthTexture;
uniform float echoStep;
out vec4 fragColor;

const float SAME_DEPTH = 0.05;  // Texels from across a hill's edge differ by more than this share.

void main() {
    vec2 at = vec2(screenPixel()) / echoStep;
    ivec2 first = ivec2(at), last = textureSize(echoTexture, 0) - 1;
    vec4 color = texelFetch(echoTexture, min(first, last), 0);
    float depthSum = texelFetch(echoDepthTexture, min(first, last), 0).x;
    if (echoStep > 1.0) {
        float depth = sceneDepth(), total = 0.0;
        color = vec4(0.0);
        depthSum = 0.0;
        for (int i = 0; i < 4; i++) {
            ivec2 corner = ivec2(i & 1, i >> 1), texel = min(first + corner, last);
            ivec2 pixel = min(int(echoStep) * texel, ivec2(screenSize) - 1);
            vec2 near = 1.0 - abs(fract(at) - vec2(corner));
            float gap = min(abs(sceneDepthAt(pixel) - depth) / abs(depth), 1e3);
            float weight = (near.x * near.y + 1e-3) / max(gap * gap, SAME_DEPTH * SAME_DEPTH);
            color += weight * texelFetch(echoTexture, texel, 0);
            depthSum += weight * texelFetch(echoDepthTexture, texel, 0).x;
            total += weight;
        }
        color /= total;
        depthSum /= total;
    }
    fragColor = color;
    if (color.a > 0.0)
        fragColor = blendAtop(volumesInFrontOf(gl_FragCoord.xy, depthSum / color.a), color);
}
