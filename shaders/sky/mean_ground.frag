// This pass finds the mean colour of the ground in view, in one texel.
#include "lib/pixel.glsl"
#include "lib/srgb.glsl"

out vec4 fragColor;

void main() {
    const int SIDE = 24;
    const vec4 USUAL = vec4(0.16, 0.18, 0.12, 1.0);  // It counts as one sample.
    vec4 sum = USUAL;
    for (int i = 0; i < SIDE * SIDE; i++) {
        ivec2 pixel = ivec2((vec2(i % SIDE, i / SIDE) + 0.5) / float(SIDE) * screenSize);
        vec4 drawn = texelFetch(sceneColorTexture, pixel, 0);
        sum += vec4(toLinear(drawn.rgb), 1.0) * float(sceneDepthAt(pixel) < SKY_DEPTH) * drawn.a;
    }
    fragColor = sum / sum.a;
}
