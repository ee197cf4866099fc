// This pass draws a target as a dot that fades. A new one has a halo and a ring that spreads.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 pixel;
flat in vec4 color;
flat in vec2 blip;

// These are chosen for the look.
const float FLASH_TURNS = 0.2, FADE_TURNS = 0.9;
const float CORE_PX = 3.5, CORE_FLASH_PX = 1.5, HALO_PX = 15.0, HALO_ALPHA = 0.7;
const float OLD_RING_PX = 14.5, NEW_RING_PX = 5.0, RING_HALF_WIDTH_PX = 1.3;
const float CASING_PX = 1.5, CASING_ALPHA = 0.8;

void main() {
    float radius = length(pixel), age = blip.x;
    float flash = max(1.0 - age / FLASH_TURNS, 0.0), left = max(1.0 - age / FADE_TURNS, 0.0);
    float core = clamp(CORE_PX + CORE_FLASH_PX * flash - radius, 0.0, 1.0) * left;
    float halo = HALO_ALPHA * flash * flash * max(1.0 - radius / HALO_PX, 0.0);
    float fromRing = abs(radius - mix(OLD_RING_PX, NEW_RING_PX, flash * flash));
    float ring = clamp(RING_HALF_WIDTH_PX - fromRing, 0.0, 1.0) * flash;
    float shown = color.a * opacity * inFrontOfScene(blip.y);
    float alpha = max(max(core, halo), ring) * shown;
    fragColor = vec4(mix(color.rgb, vec3(1.0), core * (0.3 + 0.7 * flash)), 1.0) * alpha;
    float casing = clamp(CORE_PX + CORE_FLASH_PX * flash + CASING_PX - radius, 0.0, 1.0) * left;
    fragColor.a = mix(CASING_ALPHA * casing * shown, 1.0, alpha);
}
