// This pass draws a snowflake as a soft dot, and a raindrop as a streak that tapers to its tail.
#include "lib/pixel.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

in vec2 sprite;
flat in float dropDepth;
flat in vec4 dropColor;

void main() {
#ifdef SNOW
    float shape = fadeOut(0.35, 1.0, length(sprite));
#else
    float shape = max(1.0 - sprite.y - abs(sprite.x), 0.0) * smoothstep(0.0, 0.1, sprite.y);
    shape = min(1.6 * shape, 1.0);
#endif
    fragColor = dropColor * shape * opacity * inFrontOfScene(dropDepth);
}
