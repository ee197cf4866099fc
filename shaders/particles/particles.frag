// This pass draws an emitter's particles. All numbers here are chosen for the look.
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

// Returns the sprite's premultiplied colour. A `sun.z` above 1 asks for a plain dot.
vec4 look(float perPixel) {
#if defined(PICTURE)
    vec2 uv = 0.5 + vec2(0.5, -0.5) * sprite;
    vec4 texel = textureGrad(spriteTexture, uv, vec2(perPixel, 0.0), vec2(0.0, perPixel));
    return premultipliedToLinear(texel);
#elif defined(SMOKE)
    if (sun.z <= 1.0) {
        vec2 ball = smokeSprite(sprite, seed + vec3(0.0, 0.0, 0.3 * particle.w), sun);
        return vec4(vec3(mix(0.85 * ball.y, 1.0, particle.z)), 1.0) * ball.x;
    }
#elif defined(FLAME)
    if (sun.z <= 1.0) {
        float heat = flameSprite(sprite, seed + vec3(0.0, 0.4, 0.15) * particle.w);
        vec3 color = vec3(1.0, 0.45 + 0.55 * heat, 0.15 + 0.85 * heat * heat);
        return vec4(color, 1.0) * smoothstep(0.0, 0.55, heat);
    }
#endif
    return vec4(fadeOut(0.2, 1.0, length(sprite)));
}

#if defined(POINTS)
// A point is so small that the fog is the same all over it, and a hard edge does not show.
void main() {
    float alpha = look(0.0).a * tint.a * opacity * inFrontOfScene(particle.x);
    fragColor = vec4(tint.rgb, 1.0 - particle.z) * alpha;
}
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
