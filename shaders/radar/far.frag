#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 pixel;
flat in vec4 color;
flat in vec3 ring;

void main() {
    float outside = length(pixel) - ring.x;
    float alpha = max(clamp(1.3 - abs(outside), 0.0, 1.0), 0.15 * step(outside, 0.0));
    fragColor = color * alpha * opacity * inFrontOfScene(ring.y - ring.z);
}
