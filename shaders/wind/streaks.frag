// This pass draws a trail of wind: a bright core in a dark casing, which reads on light and dark
// maps alike. It is widest behind its head, and tapers to its tail. The numbers set the look.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 sprite;  // x is pixels from its middle line, and y runs from 0 at its head to 1.
in float halfWidth_px;
in vec4 coreColor, casingColor;
in float streakDepth;

void main() {
    const float HEAD = 0.07, HEAD_WHITE = 0.25;
    float along = clamp(sprite.y, 0.0, 1.0), taper = sqrt(min(along / HEAD, 1.0)) * (1.0 - along);
    float inside_px = halfWidth_px * taper - abs(sprite.x);
    float core = clamp(inside_px + 0.5, 0.0, min(2.0 * halfWidth_px * taper, 1.0));
    float casing = clamp(inside_px + CASING_PX + 0.5, 0.0, 1.0) * taper;
    vec4 lit = mix(coreColor, coreColor.aaaa, HEAD_WHITE * pow(1.0 - along, 6.0));
    vec4 color = mix(casingColor * casing, lit, core);
    fragColor = color * inFrontOfScene(streakDepth) * opacity;
}
