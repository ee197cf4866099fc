#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 pixel;
flat in vec4 color;
flat in vec2 blip;

void main() {
    float radius = length(pixel), flash = max(1.0 - blip.x / 0.2, 0.0), left = max(1.0 - blip.x / 0.9, 0.0);
    float core = clamp(3.5 + 1.5 * flash - radius, 0.0, 1.0) * left;
    float halo = 0.7 * flash * flash * max(1.0 - radius / 15.0, 0.0);
    float ring = clamp(1.3 - abs(radius - mix(14.5, 5.0, flash * flash)), 0.0, 1.0) * flash;
    float alpha = max(max(core, halo), ring) * color.a * opacity * inFrontOfScene(blip.y);
    fragColor = vec4(mix(color.rgb, vec3(1.0), core * (0.3 + 0.7 * flash)), 1.0) * alpha;
}
