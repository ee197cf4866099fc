// This pass draws the lines as they look under a mark, and notes how the marks move.
// It runs only when the view changes, so a frame's cost does not grow with the lines.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "lib/marks.glsl"
#include "lib/fade.glsl"
#include "motion.glsl"

uniform float restOpacity, hiddenOpacity;

in vec4 place;
in float tolerance;
flat in vec4 color;
flat in vec4 motion;  // These are the speed, the spacing, the direction and metres to a unit.
layout(location = 1) out vec4 motionTexel;

// An automatic spacing is between half of this and all of it, by style.
const vec3 SPACING_PIXELS = vec3(110.0, 32.0, 32.0);
const vec3 SPACING_WIDTHS = vec3(8.0, 5.0, 3.6);
const vec3 PASSES_PER_S = vec3(0.5, 1.3, 1.0);  // This is the rate of an automatic speed.
const float ARROW_SWEEP = 1.4;
const float SHORTEST_PERIOD_S = 0.6;  // Marks that pass more often would flicker.

Motion motionHere(float pixel, float widthPixels) {
    float speed_m_s = motion.x, spacing_m = motion.y, metresPerUnit = motion.w;
    bool isTwoWay = abs(motion.z) > 1.5;
    // Each half of a two-way line is a lane.
    float direction = isTwoWay ? sign(motion.z * place.x) : motion.z;
    float fromMiddle = isTwoWay ? abs(abs(place.x) - 0.5 * place.y) : abs(place.x);
    float sweptBack = STYLE == ARROWS ? ARROW_SWEEP * fromMiddle : 0.0;
    float along_m = direction * place.w + sweptBack * metresPerUnit;

    float wanted = max(SPACING_PIXELS[int(STYLE)], SPACING_WIDTHS[int(STYLE)] * widthPixels);
    float level = log2(max(wanted * pixel * metresPerUnit, SHORTEST_PERIOD_S * speed_m_s));
    float coarse_m = spacing_m > 0.0 ? spacing_m : exp2(floor(level) + 1.0);
    float fine = spacing_m > 0.0 ? 0.0 : fadeOut(0.7, 1.0, fract(level));
    float cyclesPerPixel = fwidth(place.w) / coarse_m * (1.0 + fine);
    bool trueSpeed = speed_m_s >= 0.0;
    return Motion(
        fract(along_m / coarse_m), trueSpeed ? speed_m_s / coarse_m : PASSES_PER_S[int(STYLE)],
        fine, smoothstep(0.15, 0.4, cyclesPerPixel), restOpacity, STYLE, trueSpeed);
}

void main() {
    float depth = place.z, pixel = pixelSize(depth);
    float widthPixels = 2.0 * place.y / pixel;
    float shown = color.a * max(inFrontOfScene(depth - tolerance), hiddenOpacity);
    vec4 look = shown * casedLine(color.rgb, widthPixels, abs(place.x) / pixel);
    fragColor = opacity * blendAtop(fogInFrontOf(gl_FragCoord.xy, depth), look);
    motionTexel = packMotion(motionHere(pixel, widthPixels)) * float(look.a > 0.02);
}
