// This file reads the effects' layers that the defines name, and encodes light for the screen.
#include "lib/pixel.glsl"
#include "lib/srgb.glsl"
#include "composite/reduced.glsl"

in vec2 screenUv;

#ifdef STRETCHED
#define texelOf(name, pixel) textureLod(name, screenUv, 0.0)
#else
#define texelOf(name, pixel) texelFetch(name, pixel, 0)
#endif

#ifdef STATIC
uniform sampler2D staticTexture;
#endif
#ifdef ANIMATED
uniform sampler2D animatedTexture;
#endif
#ifdef BLOOM
uniform sampler2D bloomTexture;
#endif

vec4 over(vec4 front, vec4 behind) { return front + (1.0 - front.a) * behind; }

vec4 effectsAt(ivec2 pixel) {
    vec4 effects = vec4(0.0);
#ifdef STATIC
    effects = texelOf(staticTexture, pixel);
#endif
#ifdef VOLUMES
    effects = over(stretchedVolumes(), effects);
#endif
#ifdef SOFT_UNDER
    effects = over(upsampledParticles(), effects);
#endif
#ifdef ANIMATED
    effects = over(texelOf(animatedTexture, pixel), effects);
#endif
#ifdef SOFT_OVER
    effects = over(upsampledParticles(), effects);
#endif
#ifdef BLOOM
    effects.rgb += textureLod(bloomTexture, screenUv, 0.0).rgb;
#endif
    return effects;
}

// Colours up to 1 stay as they are. Brighter ones keep their strongest channel at 1, while the
// others rise toward it without arriving, so that a highlight keeps its shape.
vec3 encoded(vec3 light) {
    const float WHITENING = 0.02;  // Even a pure colour turns white in the end.
    float most = max(max(light.r, light.g), light.b);
    if (most > 1.0) {
        light += WHITENING * (most - 1.0) * (1.0 - light / most);
        light /= 1.0 + light * (1.0 - 1.0 / most);
    }
    return toSrgb(light);
}
