// This file draws a flame on a sprite. Apart from Wien's law, the numbers are chosen for the look.
#include "lib/view.glsl"

uniform sampler2D flameTexture;

// The flame's body reaches this far across at the top of its sprite, and 1 at the bottom.
const float FLAME_TOP_WIDTH = 0.7;

// Returns the light of soot by Wien's law, at 1150 K for a heat of 0 and 1800 K for 1.
vec3 blackBody(float heat) {
    // These stand for c2 over each wavelength. They are lowered as a camera's channels saturate,
    // red the most, which is why hot soot looks yellow.
    const vec3 WIEN_K = vec3(10500.0, 20000.0, 40000.0);
    const vec3 AT_1500_K = vec3(1.8, 0.48, 0.018);
    return AT_1500_K * exp(WIEN_K * (1.0 / 1500.0 - 1.0 / (1150.0 + 650.0 * heat)));
}

// Returns a flame's premultiplied light. Soot absorbs blue the most, which one alpha cannot say.
// So it hides the `sky` behind it and puts back its red, or a thin flame would be pink.
vec4 flameLight(vec3 glow, float alpha, float cover, float sky) {
    const vec3 PASSED = vec3(0.85, 0.3, 0.02);
    vec3 light = glow * cover;
    alpha *= min(0.2 + 0.9 * glow.r, 1.0);  // A cool flame is thin too, or its edge would be dark.
    float soot = clamp(3.5 * (light.r - light.b), 0.0, 0.75) * (1.0 - alpha * cover) * sky;
    return vec4(light + max(1.15 * glow, PASSED * horizon.r) * soot, alpha * cover + soot);
}

// Returns the mipmap level for a flame that is this many pixels from its middle to its side.
// Low quality takes a whole level, which a software renderer reads twice as fast.
float flameLevel(float halfWidth_px) {
    float level = max(log2(100.0 / halfWidth_px), 0.0);
    return selectByQuality(ceil(level), level, level);
}

vec4 flameNoise(vec2 tiles, float level) { return textureLod(flameTexture, tiles, level) - 0.5; }

// Returns the heat and the cover, both from 0 to 1.
// `place` runs from -1 to 1 across the sprite, and from 0 to 1 up it. `field` is the place in the
// turbulence, which rises as `seed.y` grows, and repeats as that passes 10. `fuel` is 0 for a whole
// flame, and eats it away as it falls toward -1.
vec2 flameSprite(vec2 place, vec2 field, vec3 seed, float fuel, float level) {
    float up = place.y, stirring = 0.3 + up;
    // Curl noise bends the flame at three scales, and round holes cut it into pointed tongues.
    vec4 large = flameNoise(field * vec2(0.16, 0.7) + vec2(seed.x, -seed.y), max(level - 2.0, 0.0));
    vec2 bent = large.xy * vec2(0.75, 0.25) * stirring;
    float across = place.x + bent.x;
    float edge = max(abs(place.x) / mix(1.0, FLAME_TOP_WIDTH, up), up);
    fuel += 0.85 - across * across * (1.05 + 0.5 * up) - up - smoothstep(0.7, 1.0, edge);
    if (fuel < -0.55)
        return vec2(0.0);
    field += bent;
    vec4 middle = flameNoise(
        field * vec2(0.21, 0.52) + vec2(seed.z, -1.3 * seed.y), max(level - 1.0, 0.0));
    field += middle.xy * vec2(0.4, 0.13) * stirring;
    vec4 small = flameNoise(field * vec2(0.5, 0.95) + vec2(seed.x, -2.6 * seed.y), level);
    fuel -= (1.5 * middle.z + 0.8 * small.z + 0.35 * small.w) * (0.6 + 0.7 * up);
    // Flame is a thin sheet, which is brightest where it folds and is seen edge on.
    float folds = 0.2 / (1.0 + 16.0 * abs(small.w + 0.6 * middle.w))
        + 0.14 * max(1.0 - 5.0 * abs(fuel - 0.16), 0.0);
    float depth = clamp(fuel, 0.0, 1.0);
    float heat = 0.25 + 0.5 * depth * (1.0 - 0.9 * up) + folds * (0.5 + depth)
        - 0.42 * small.z - 0.5 * large.z - 0.12 * up;
    float cover = smoothstep(-0.1, 0.36 + 0.5 * up + 0.03 * level, fuel);
    cover *= min(10.0 * (1.0 - edge), 1.0);
    heat -= 0.12 * (1.0 - cover);  // The rim cools to red.
    return clamp(vec2(heat, cover), 0.0, 1.0);
}
