// This pass draws a trail that fades with its age, or the curtain under it.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "lib/light.glsl"
#include "lib/marks.glsl"

uniform float hiddenOpacity;

in vec4 color;
in vec4 place;

#ifdef CURTAIN
uniform float foldSeconds;

void main() {
    const float AT_TOP = 0.22, AT_FOOT = 0.05, FOLD_OPACITY = 0.3;
    float folds = place.y / foldSeconds, perPixel = fwidth(folds) * pixelRatio + 1e-9;
    float fold = clamp(1.0 - abs(fract(folds + 0.5) - 0.5) / perPixel, 0.0, 1.0);
    fold *= clamp(1.3 - 5.0 * perPixel, 0.0, 1.0);  // Folds that crowd together are left out.
    float up = 1.0 - place.x, fresh = clamp(1.0 - place.w, 0.0, 1.0);
    float alpha = mix(AT_FOOT, AT_TOP, up * up) + FOLD_OPACITY * fold * (0.4 + 0.6 * up);
    alpha *= fresh * color.a * opacity * inFrontOfScene(place.z);
    fragColor = vec4(color.rgb, 1.0) * alpha * mix(1.0, 0.6, darkness);
}
#else
in float tolerance;

void main() {
    const float HEAD_WHITENESS = 0.25;
    float pixel = pixelSize(place.z), fresh = clamp(1.0 - place.w, 0.0, 1.0);
    float heat = fresh * fresh * fresh * fresh;
    vec3 light = (color.rgb + HEAD_WHITENESS * heat * heat) * mix(1.0, glowGain(), heat);
    vec4 line = casedLine(light, 2.0 * place.y / pixel, abs(place.x / pixel));
    float shown = max(inFrontOfScene(place.z - tolerance), hiddenOpacity);
    fragColor = line * (min(1.5 * fresh, 1.0) * color.a * opacity * shown);
}
#endif
