// The looks of particles, and how they meet the scene. A sprite spans the unit circle.
#include "lib/pixel.glsl"
#include "lib/noise.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

// A ragged ball that rolls as `seed.z` grows: how dense it is, and how brightly lit, around 1.
// `sun` is the direction to the sun along the sprite's axes.
vec2 smokeSprite(vec2 sprite, vec3 seed, vec3 sun) {
    float round_ = 1.0 - dot(sprite, sprite);
    if (round_ <= 0.0)
        return vec2(0.0);
    vec3 at = vec3(0.3 * sprite, 0.0) + seed;
    vec2 billows = billowsAt(at) - 0.5;
    float density = smoothstep(0.22, 0.95, round_ + (1.1 * billows.x + 0.45 * billows.y) * min(3.0 * round_, 1.0));
    float facing = dot(vec3(sprite, 0.6 * round_), sun) + 3.2 * (billows.x + 0.5 - billowsAt(at + vec3(0.035 * sun.xy, 0.0)).x);
    return vec2(density, clamp(0.85 + 0.5 * facing + 0.5 * billows.x + 0.25 * billows.y, 0.3, 1.6));
}

// A tongue of flame that points up the sprite and licks as `seed.y` grows: its heat, from 0 to 1.
float flameSprite(vec2 sprite, vec3 seed) {
    float up = 0.5 + 0.5 * sprite.y;
    vec3 at = vec3(0.2 * sprite.x, 0.26 * up, 0.0) + vec3(seed.x, -seed.y, seed.z);
    vec2 eddies = billowsAt(at) - 0.5;
    float across = sprite.x + 1.5 * up * eddies.x;
    float body = (1.0 - across * across * (1.0 + 2.5 * up)) * smoothstep(0.0, 0.22, up) - 0.75 * up;
    float torn = billowsAt(at * vec3(1.6, 1.3, 1.0) + vec3(0.5 * eddies.y * up, 0.0, 0.37)).y - 0.5;
    return clamp(body + (0.35 + 1.5 * up) * torn, 0.0, 1.0) * fadeOut(0.75, 1.0, max(abs(sprite.x), sprite.y));
}

// The share that shows of a particle at this depth, which thins out over `soft` in front of a surface.
float softParticleFade(float depth, float soft) {
#ifdef MAP_VIEW
    return 1.0;
#else
    float scene = sceneDepth(), gap = (scene - depth) / soft;
    if (gap > 0.0 && gap < 8.0) {  // ground seen at a glance is nearer than the gap along the ray
        ivec2 up = ivec2(0, 1);
        float slant = min(abs(sceneDepthAt(screenPixel() + up) - scene), abs(sceneDepthAt(screenPixel() - up) - scene)) / pixelSize(scene);
        gap *= max(2.0 * inversesqrt(4.0 + slant * slant), 0.125);
    }
    return clamp(gap, 0.0, 1.0);
#endif
}

// A particle's premultiplied light as it reaches the eye.
vec4 behindFog(float depth, vec4 light) { return blendAtop(fogInFrontOf(vec2(screenPixel()), depth), light) * opacity; }
