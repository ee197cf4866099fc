// This pass outlines the picked feature on the ground, and fills it faintly.
#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/output.glsl"

flat in vec2 anchor;

const vec4 COLOR = vec4(1.0, 0.95, 0.55, 1.0);
const float LINE_ALPHA = 0.9, FILL_ALPHA = 0.1;
const float LINE_PX = 2.5, FILL_FROM_PX = 4.0;

void main() {
    float depth = sceneDepth(), inside_m = footprintAt(pointAt(screenPixel(), depth).xy - anchor).x;
    float pixels = inside_m / (pixelSize(depth) * metresPerUnit());
    float alpha = mix(LINE_ALPHA, FILL_ALPHA, smoothstep(LINE_PX, FILL_FROM_PX, pixels));
    fragColor = COLOR * (depth < SKY_DEPTH ? clamp(pixels, 0.0, 1.0) * alpha : 0.0);
}
