// This pass draws the lines of a frustum, and the camera as a dot with a dark rim.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

noperspective in vec2 sprite;
in float lineDepth;
flat in vec4 lineColor;
flat in float isDot;

void main() {
    float radius = length(sprite);
    const float RADIUS_PX = 4.5, CORE_PX = 3.2, RIM_BRIGHTNESS = 0.02;
    vec3 dotColor = lineColor.rgb * clamp(CORE_PX - RADIUS_PX * radius, RIM_BRIGHTNESS, 1.0);
    vec4 dot_ = vec4(dotColor, 1.0) * clamp(RADIUS_PX * (1.0 - radius), 0.0, 1.0);
    vec4 line = vec4(lineColor.rgb, 1.0) * (1.0 - abs(sprite.x));
    fragColor = (isDot > 0.0 ? dot_ : line) * lineColor.a * inFrontOfScene(lineDepth) * opacity;
}
