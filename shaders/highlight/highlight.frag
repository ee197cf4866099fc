#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/output.glsl"

flat in vec2 anchor;

void main() {
    float depth = sceneDepth(), inside_m = footprintAt(pointAt(screenPixel(), depth).xy - anchor).x;
    float pixels = inside_m / (pixelSize(depth) * metresPerUnit());
    float shown = depth < SKY_DEPTH ? clamp(pixels, 0.0, 1.0) * mix(0.9, 0.1, smoothstep(2.5, 4.0, pixels)) : 0.0;
    fragColor = vec4(1.0, 0.95, 0.55, 1.0) * shown;
}
