// This pass draws an emitter's particles. All numbers here are chosen for the look.
#include "lib/sprites.glsl"
#include "lib/srgb.glsl"

#ifdef POINTS
#define sprite ((gl_FragCoord.xy - seed.xy) / seed.z)
#else
in vec2 sprite;
in float aboveFloor;
#endif
flat in vec4 tint;
flat in vec3 particle;
flat in vec3 seed;

float softDot() { return fadeOut(0.2, 1.0, length(sprite)); }

// Each look() returns the sprite's premultiplied light.
#if defined(PICTURE)
uniform sampler2D spriteTexture;

vec4 look(float perPixel) {
    vec2 uv = 0.5 + vec2(0.5, -0.5) * sprite;
    vec4 texel = textureGrad(spriteTexture, uv, vec2(perPixel, 0.0), vec2(0.0, perPixel));
    return premultipliedToLinear(texel) * vec4(tint.rgb, 1.0 - particle.z) * tint.a;
}
#elif defined(SMOKE)
#include "lib/puff.glsl"

vec4 look(float perPixel) {
    vec4 puff = puffSprite(sprite, seed);
    // What glows is brightest in the creases, where its heat shows through.
    float crease = clamp(1.0 - puffBillow * 3.5 - 0.5 * dot(sprite, sprite), 0.12, 2.0);
    vec3 glow = tint.rgb * pow(vec3(crease), vec3(1.0, 2.0, 1.0));
    return vec4(puff.rgb + glow * puff.a, puff.a * (1.0 - particle.z)) * tint.a;
}
#elif defined(FLAME)
#include "lib/flame.glsl"

in vec2 field;
flat in float flying;
flat in vec4 burning;

vec4 look(float perPixel) {
    const float HIDDEN_AT_HALF_GLOW = 0.62;
    float up = 0.5 + 0.5 * sprite.y, fuel = burning.x, detail = burning.z;
    vec2 shape = vec2(0.6, softDot() * clamp(1.0 + fuel, 0.0, 1.0));
    if (detail > 0.0) {
        // Once it flies, it is round below.
        float below = max(1.0 - up / 0.3, 0.0);
        fuel -= (0.3 + flying) * below * below;
        // Near the ground it parts into roots.
        float low = clamp(1.0 - 0.55 * aboveFloor, 0.0, 1.0);
        if (low > 0.0) {
            float gap = flameNoise(vec2(0.3 * field.x, 0.1 * seed.y), burning.w).z;
            fuel -= low * low * max(0.35 + 4.0 * gap + 0.9 * sprite.x * sprite.x, 0.0);
        }
        shape = mix(shape, flameSprite(vec2(sprite.x, up), field, seed, fuel, burning.w), detail);
        shape.x *= 1.08 - 0.5 * up;
        shape.y *= min(12.0 * up, 1.0) * (1.0 - 0.55 * flying);
    }
    // A warm colour tints the black body. Any other takes its place, as in a gas flame.
    vec3 glow = blackBody(shape.x + burning.y);
    glow = mix(glow, vec3(0.8 * glow.r), tint.a) * tint.rgb + glow.b * tint.a;
    float alpha = min(2.0 * HIDDEN_AT_HALF_GLOW * (1.0 - particle.z), 1.0);
    return flameLight(HIDDEN_AT_HALF_GLOW * glow, alpha, shape.y, skyBehind(particle.x));
}
#else
vec4 look(float perPixel) { return vec4(tint.rgb, 1.0 - particle.z) * (tint.a * softDot()); }
#endif

#if defined(POINTS)
// A point is so small that the fog is the same all over it, and a hard edge does not show.
void main() { fragColor = look(0.0) * (opacity * inFrontOfScene(particle.x)); }
#else
void main() {
    fragColor = vec4(0.0);
    float perPixel = 0.5 * dFdx(sprite.x);
    float shown = softParticleFade(particle.x, particle.y) * clamp(aboveFloor, 0.0, 1.0);
    if (shown > 0.0) {
        vec4 light = look(perPixel) * shown;
        if (light != vec4(0.0))
            fragColor = behindFog(particle.x, light);
    }
}
#endif
