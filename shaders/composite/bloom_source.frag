// This pass keeps the effects' light that is bright enough to spread, at a quarter of the size.
#include "lib/light.glsl"

#ifdef STATIC
uniform sampler2D staticTexture;
#endif
#ifdef ANIMATED
uniform sampler2D animatedTexture;
#endif
#ifdef SOFT
uniform sampler2D softParticleTexture;
#endif

in vec2 screenUv;
out vec4 fragColor;

vec3 brightPartAt(vec2 uv) {
    const float BY_DAY = 1.0, AT_NIGHT = 0.15, BRIGHTEST = 12.0;
    vec3 light = vec3(0.0);
#ifdef STATIC
    light = textureLod(staticTexture, uv, 0.0).rgb;
#endif
#ifdef SOFT
    vec4 soft = textureLod(softParticleTexture, uv, 0.0);
    light = soft.rgb + (1.0 - soft.a) * light;
#endif
#ifdef ANIMATED
    vec4 animated = textureLod(animatedTexture, uv, 0.0);
    light = animated.rgb + (1.0 - animated.a) * light;
#endif
    float most = max(max(light.r, light.g), max(light.b, 1e-6));
    float threshold = mix(BY_DAY, AT_NIGHT, darkness * darkness);
    // One faulty pixel must not spread.
    return isnan(most + light.g) || isinf(most) ? vec3(0.0)
        : max(light, 0.0) * (clamp(most - threshold, 0.0, BRIGHTEST) / most);
}

void main() {
    vec2 pixel = 1.0 / screenSize, turned = vec2(-pixel.x, pixel.y);
    vec3 sum = brightPartAt(screenUv + pixel) + brightPartAt(screenUv - pixel)
        + brightPartAt(screenUv + turned) + brightPartAt(screenUv - turned);
    fragColor = vec4(0.25 * sum, 0.0);
}
