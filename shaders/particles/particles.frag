#include "lib/sprites.glsl"
#include "lib/srgb.glsl"

uniform sampler2D spriteTexture;

#ifdef POINTS
#define sprite ((gl_FragCoord.xy - seed.xy) / seed.z)
#else
in vec2 sprite;
#endif
flat in vec4 tint;
flat in vec4 particle;
flat in vec3 seed;
flat in vec3 sun;

// Premultiplied.
vec4 look(float perPixel) {
#if defined(PICTURE)
    vec4 texel = textureGrad(spriteTexture, 0.5 + vec2(0.5, -0.5) * sprite, vec2(perPixel, 0.0), vec2(0.0, perPixel));
    return premultipliedToLinear(texel);
#elif defined(SMOKE)
    if (sun.z <= 1.0) {
        vec2 ball = smokeSprite(sprite, seed + vec3(0.0, 0.0, 0.3 * particle.w), sun);
        return vec4(vec3(mix(0.85 * ball.y, 1.0, particle.z)), 1.0) * ball.x;
    }
#elif defined(FLAME)
    if (sun.z <= 1.0) {
        float heat = flameSprite(sprite, seed + vec3(0.0, 0.4, 0.15) * particle.w);
        return vec4(vec3(1.0, 0.45 + 0.55 * heat, 0.15 + 0.85 * heat * heat), 1.0) * smoothstep(0.0, 0.55, heat);
    }
#endif
    return vec4(fadeOut(0.2, 1.0, length(sprite)));
}

#if defined(POINTS)
// So small that the air is the same all over it, and a hard edge at the ground does not show.
void main() { fragColor = vec4(tint.rgb, 1.0 - particle.z) * (look(0.0).a * tint.a * opacity * inFrontOfScene(particle.x)); }
#else
void main() {
    fragColor = vec4(0.0);
    float perPixel = 0.5 * dFdx(sprite.x);
    float shown = softParticleFade(particle.x, particle.y) * tint.a;
    if (shown > 0.0) {
        vec4 light = look(perPixel) * vec4(tint.rgb, 1.0 - particle.z) * shown;
        if (light != vec4(0.0))
            fragColor = behindFog(particle.x, light);
    }
}
#endif
