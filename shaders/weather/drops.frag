#include "lib/pixel.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

in vec2 sprite;
flat in float dropDepth;
flat in float dropAlpha;

void main() {
#ifdef SNOW
    const vec3 color = vec3(1.0);
    float shape = fadeOut(0.35, 1.0, length(sprite));
#else
    const vec3 color = vec3(0.78, 0.84, 0.92);
    float shape = max(1.0 - sprite.y - abs(sprite.x), 0.0) * smoothstep(0.0, 0.1, sprite.y);
    shape = min(1.6 * shape, 1.0);
#endif
    fragColor = vec4(color, 1.0) * shape * dropAlpha * opacity * inFront(dropDepth);
}
