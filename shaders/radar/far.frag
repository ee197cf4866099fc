// This pass draws a distant site as a thin ring in a dark casing, with a faint fill.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 pixel;
flat in vec4 color;
flat in vec3 ring;

void main() {
    const float HALF_WIDTH_PX = 1.3, FILL_ALPHA = 0.15, CASING_PX = 2.4, CASING_ALPHA = 0.75;
    float outside = length(pixel) - ring.x;
    float alpha = max(
        clamp(HALF_WIDTH_PX - abs(outside), 0.0, 1.0), FILL_ALPHA * step(outside, 0.0));
    float casing = CASING_ALPHA * clamp(CASING_PX - abs(outside), 0.0, 1.0);
    fragColor = color * vec4(vec3(alpha), mix(casing, 1.0, alpha));
    fragColor *= opacity * inFrontOfScene(ring.y - ring.z);
#ifdef FUSED
    fragColor = behindVolumes(fragColor);
#endif
}
