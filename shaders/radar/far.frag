// This pass draws a distant site as a thin ring with a faint fill.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 pixel;
flat in vec4 color;
flat in vec3 ring;

void main() {
    const float HALF_WIDTH_PX = 1.3, FILL_ALPHA = 0.15;
    float outside = length(pixel) - ring.x;
    float alpha = max(
        clamp(HALF_WIDTH_PX - abs(outside), 0.0, 1.0), FILL_ALPHA * step(outside, 0.0));
    fragColor = color * alpha * opacity * inFrontOfScene(ring.y - ring.z);
}
