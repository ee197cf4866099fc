// This pass moves the marks along the lines that lines.frag has drawn, for all layers at once.
#include "lib/light.glsl"
#include "lib/time.glsl"
#include "lib/fade.glsl"
#include "motion.glsl"

uniform sampler2D flowColorTexture;
uniform sampler2D flowMotionTexture;
out vec4 fragColor;

const float MEAN_COVER = 0.35;

// Returns how much of a mark covers a place in the pattern, and how hot it glows there.
// The front of a mark is near 1.
vec2 mark(float place, float style) {
    const float EDGE = 0.05;
    float squared = place * place, tail = squared * squared;
    float front = fadeOut(1.0 - EDGE, 1.0, place);
    float back = style == DASHES ? 0.42 : 0.55;
    float block = smoothstep(back, back + EDGE, place);
    vec2 pulse = vec2(min(1.6 * tail, 1.0), tail * tail);
    return front * (style == PULSES ? pulse : block * vec2(1.0, 0.2));
}

void main() {
    const float HEAT_COLOR = 1.3, HEAT_WHITE = 0.45;
    fragColor = targetTexel(flowColorTexture, ivec2(gl_FragCoord.xy));
    if (fragColor.a > 0.0) {
        Motion motion = unpackMotion(targetTexel(flowMotionTexture, ivec2(gl_FragCoord.xy)));
        float passed = cycle(motion.rate);
        vec2 coarse = mark(fract(motion.phase - passed), motion.style);
        float finePassed = motion.trueSpeed ? 2.0 * passed : passed;
        vec2 fine = mark(fract(2.0 * motion.phase - finePassed), motion.style);
        vec2 here = mix(mix(coarse, fine, motion.fine), vec2(MEAN_COVER, 0.0), motion.blur);
        float brightest = max(max(fragColor.r, fragColor.g), max(fragColor.b, 1e-6));
        // A strong line is read by its colour, which its marks must not bleach.
        vec3 heat = glowGain() * here.y * min(1.7 * (1.0 - motion.rest), 1.0)
            * (HEAT_COLOR * fragColor.rgb + HEAT_WHITE * brightest);
        // Between the marks the line is dark, so that they stand out on a light map too.
        float cover = 1.0 - pow(max(1.0 - motion.rest, 1e-6), 5.0);
        // Its hue deepens too, as a dimmed orange would be brown.
        vec3 deep = fragColor.rgb * mix(fragColor.rgb / brightest, vec3(1.0), motion.rest);
        vec4 rest = vec4(motion.rest * sqrt(motion.rest) * deep, cover * fragColor.a);
        fragColor = mix(rest, fragColor, here.x) + vec4(heat, 0.0);
    }
}
