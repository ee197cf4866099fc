// This pass draws a sheet of light. It hides some of what lies behind, so it shows on a light map.
#include "lib/pixel.glsl"
#include "lib/features.glsl"
#include "lib/output.glsl"
#include "lib/light.glsl"
#include "lib/marks.glsl"
#include "lib/time.glsl"
#include "lib/fade.glsl"

in vec3 place;

// Returns 1 within bars that fill `duty` of each cycle, and their mean where they are too fine.
float bars(float cycles, float duty) {
    float blur = max(fwidth(cycles), 0.01);
    float inside = 0.5 * duty - abs(fract(cycles) - 0.5);
    return mix(clamp(inside / blur + 0.5, 0.0, 1.0), duty, smoothstep(0.3, 0.6, blur));
}

// Returns the sheet's opacity and its glow, at a share of its height.
vec2 pattern(float up) {
    float down = 1.0 - up, passed = cycle(feature_rate);
    float base = down * down, foot = base * base * base * base;
#if defined(BANDS)
    float cycles = place.y / feature_spacing_m - passed;
    float band = bars(cycles, 0.16) * fadeOut(0.55, 1.0, up);
    return vec2(0.62 * down * sqrt(down) + 0.55 * band, 0.7 * foot + 0.8 * band);
#elif defined(STRIPES)
    const float RAIL = 0.05;
    float stripe = bars((place.x - 0.6 * place.y) / feature_spacing_m - passed, 0.5);
    float rail = clamp((up - 1.0 + RAIL) / (fwidth(up) + 1e-6) + 0.5, 0.0, 1.0);
    return mix(vec2(0.2 + stripe * mix(0.75, 0.4, up), 0.35 * stripe), vec2(0.95, 0.4), rail);
#else
    float wave = 0.5 + 0.5 * cos(TAU * (place.x / feature_spacing_m - passed));
    wave *= wave * wave;
    return vec2(0.9 * mix(base, down, wave), 0.7 * foot + 0.7 * wave * base);
#endif
}

void main() {
    const float WHITENESS = 0.18;
    float up = clamp(place.y / feature_height_m, 0.0, 1.0);
    vec2 here = pattern(up);
    float alpha = min(here.x, 1.0);
    // At night the same sheet would be a solid block of colour.
    alpha *= mix(1.0, 0.15 + 0.6 * alpha, darkness);
    vec3 glow = glowGain() * here.y * (feature_color.rgb + WHITENESS);
    vec4 sheet = stained(feature_color.rgb, alpha) + vec4(0.35 * glow, 0.0);
    sheet *= feature_color.a * opacity * inFrontOfScene(place.z);
    fragColor = sheet * (1.0 - fogInFrontOf(gl_FragCoord.xy, place.z).a);
}
