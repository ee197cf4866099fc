// This pass draws a trail of wind: a bright core in a dark casing, which reads on light and dark
// maps alike. It is widest and brightest at its head, and fades to its tail.
// The numbers set the look.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 sprite;  // x is pixels from its middle line, and y runs from 0 at its head to 1.
in float halfWidth_px;
in vec4 coreColor, casingColor;
in float streakDepth;

void main() {
    const float HEAD = 0.04, HEAD_WHITE = 0.55, TAIL_WIDTH = 0.45, FULL = 1.6;
    float along = clamp(sprite.y, 0.0, 1.0), left = 1.0 - along;
    float taper = sqrt(min(along / HEAD, 1.0)) * mix(TAIL_WIDTH, 1.0, left * left);
    float inside_px = halfWidth_px * taper - abs(sprite.x);
    float core = clamp(inside_px + 0.5, 0.0, min(2.0 * halfWidth_px * taper, 1.0));
    float casing = clamp(inside_px + CASING_PX + 0.5, 0.0, 1.0) * taper;
    vec4 lit = mix(coreColor, coreColor.aaaa, HEAD_WHITE * pow(left, 10.0));
    float fading = min(FULL * left * left, 1.0);
    // Blended in linear light, a dark edge must be nearly opaque to show on a pale map.
    vec4 edge = casingColor * casing * fading;
    edge *= 2.0 - edge.a;
    vec4 color = mix(edge, lit * fading + edge * (1.0 - lit.a * fading), core);
    fragColor = color * inFrontOfScene(streakDepth) * opacity;
}
