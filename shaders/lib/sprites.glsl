// This file draws the sprites of particles, and blends them into the scene.
// A sprite spans the unit circle. All numbers here are chosen for the look.
#include "lib/pixel.glsl"
#include "lib/noise.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

// Returns the density and the brightness, around 1, of a ragged ball that rolls as `seed.z` grows.
// `sun` is the direction to the sun along the sprite's axes.
vec2 smokeSprite(vec2 sprite, vec3 seed, vec3 sun) {
    const float NOISE_SCALE = 0.3, SUNWARD_STEP = 0.035, SELF_SHADOWING = 3.2;
    const float DARKEST = 0.3, BRIGHTEST = 1.6;
    float dome = 1.0 - dot(sprite, sprite);
    if (dome <= 0.0)
        return vec2(0.0);
    vec3 at = vec3(NOISE_SCALE * sprite, 0.0) + seed;
    vec2 billows = billowsAt(at) - 0.5;
    float raggedness = (1.1 * billows.x + 0.45 * billows.y) * min(3.0 * dome, 1.0);
    float density = smoothstep(0.22, 0.95, dome + raggedness);
    float sunward = billowsAt(at + vec3(SUNWARD_STEP * sun.xy, 0.0)).x;
    float facing = dot(vec3(sprite, 0.6 * dome), sun)
        + SELF_SHADOWING * (billows.x + 0.5 - sunward);
    float brightness = 0.85 + 0.5 * facing + 0.5 * billows.x + 0.25 * billows.y;
    return vec2(density, clamp(brightness, DARKEST, BRIGHTEST));
}

// Returns the heat, from 0 to 1, of a flame that points up and flickers as `seed.y` grows.
float flameSprite(vec2 sprite, vec3 seed) {
    const vec2 NOISE_SCALE = vec2(0.2, 0.26);
    const vec3 DETAIL_SCALE = vec3(1.6, 1.3, 1.0);
    const float SWAY = 1.5, TAPER = 2.5, COOLING = 0.75;  // Each grows toward the tip.
    float up = 0.5 + 0.5 * sprite.y;
    vec3 at = vec3(NOISE_SCALE * vec2(sprite.x, up), 0.0) + vec3(seed.x, -seed.y, seed.z);
    vec2 eddies = billowsAt(at) - 0.5;
    float across = sprite.x + SWAY * up * eddies.x;
    float profile = 1.0 - across * across * (1.0 + TAPER * up);
    float body = profile * smoothstep(0.0, 0.22, up) - COOLING * up;
    float detail = billowsAt(at * DETAIL_SCALE + vec3(0.5 * eddies.y * up, 0.0, 0.37)).y - 0.5;
    float border = fadeOut(0.75, 1.0, max(abs(sprite.x), sprite.y));
    return clamp(body + (0.35 + 1.5 * up) * detail, 0.0, 1.0) * border;
}

// Returns the share of a particle that shows. It fades over `soft` in front of a surface.
float softParticleFade(float depth, float soft) {
#ifdef MAP_VIEW
    return 1.0;
#else
    const float LONGEST_FADE = 8.0;  // It is a multiple of `soft`.
    float scene = sceneDepth(), gap = (scene - depth) / soft;
    // Ground that is seen at a glancing angle is nearer than the gap along the ray.
    if (gap > 0.0 && gap < LONGEST_FADE) {
        // At the picture's edge, the row on the other side stands in.
        ivec2 pixel = screenPixel();
        int above = pixel.y + 1 < int(screenSize.y) ? pixel.y + 1 : pixel.y - 1;
        vec2 depths = vec2(
            sceneDepthAt(ivec2(pixel.x, above)), sceneDepthAt(abs(pixel - ivec2(0, 1))));
        float slant = min(abs(depths.x - scene), abs(depths.y - scene)) / pixelSize(scene);
        gap *= max(2.0 * inversesqrt(4.0 + slant * slant), 1.0 / LONGEST_FADE);
    }
    return clamp(gap, 0.0, 1.0);
#endif
}

// Returns a particle's premultiplied light as it reaches the eye, at the layer's opacity.
vec4 behindFog(float depth, vec4 light) {
    return blendAtop(fogInFrontOf(vec2(screenPixel()), depth), light) * opacity;
}
