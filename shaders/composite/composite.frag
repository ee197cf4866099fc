// This pass lays effects over a picture in linear light. Pixels with no effect stay as they were.
// It runs either once, or first for what stands still and then in each frame for what moves.
#include "lib/srgb.glsl"

uniform sampler2D PICTURE;
#ifdef EFFECTS
uniform sampler2D EFFECTS;
#endif
#ifdef NEARER_EFFECTS
uniform sampler2D NEARER_EFFECTS;
#endif

in vec2 screenUv;
out vec4 fragColor;

#ifdef STRETCHED
#define texelOf(name) textureLod(name, screenUv, 0.0)
#else
#define texelOf(name) texelFetch(name, ivec2(gl_FragCoord.xy), 0)
#endif

void main() {
    vec3 color = texelOf(PICTURE).rgb;
#ifdef EFFECTS
    vec4 effects = texelOf(EFFECTS);
#ifdef NEARER_EFFECTS
    vec4 nearer = texelOf(NEARER_EFFECTS);
    effects = nearer + (1.0 - nearer.a) * effects;
#endif
    if (effects != vec4(0.0))
        color = toSrgb(effects.rgb + (1.0 - effects.a) * toLinear(color));
#endif
    fragColor = vec4(color, 1.0);
}
