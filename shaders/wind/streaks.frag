// This pass draws a streak of wind, which fades toward its tail.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

in vec2 sprite;  // x runs across the streak, and y from its head to its tail.
in vec4 streakColor;
in float streakDepth;

void main() {
    float shape = clamp(2.2 * (1.0 - abs(sprite.x)), 0.0, 1.0) * (1.0 - sprite.y);
    // A darker rim keeps it clear over pale ground.
    vec4 rimmed = streakColor * vec4(vec3(1.0 - 0.8 * sprite.x * sprite.x), 1.0);
    fragColor = rimmed * shape * inFrontOfScene(streakDepth) * opacity;
}
