#include "lib/pixel.glsl"
#include "lib/output.glsl"

noperspective in vec2 sprite;
in float lineDepth;
flat in vec4 lineColor;
flat in float isDot;

void main() {
    float radius = length(sprite);
    vec4 dot_ = vec4(lineColor.rgb * clamp(3.2 - 4.5 * radius, 0.02, 1.0), 1.0) * clamp(4.5 * (1.0 - radius), 0.0, 1.0);
    vec4 line = vec4(lineColor.rgb, 1.0) * (1.0 - abs(sprite.x));
    fragColor = (isDot > 0.0 ? dot_ : line) * lineColor.a * inFrontOfScene(lineDepth) * opacity;
}
