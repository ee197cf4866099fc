// This pass draws a dot, and rings that spread from it.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "lib/light.glsl"
#include "lib/marks.glsl"
#include "lib/fade.glsl"

uniform float hiddenOpacity;

in vec2 place;
flat in vec4 color;
flat in vec4 look;
#ifndef IN_METRES
const float RINGS = 2.0;
#else
const float RINGS = 3.0;

flat in vec4 sphere;
flat in vec4 unskew;
flat in float onGround;

// Returns the place in radii on the scene itself, or on a level plane for a beacon in the air.
vec2 truePlace(inout float shown) {
    float depth = sceneDepth();
    Ray ray = pixelRay();
#ifndef MAP_VIEW
    if (onGround == 0.0 || depth >= SKY_DEPTH) {
        depth = (sphere.z - ray.start.z) / ray.step.z;
        shown = depth > 0.0 ? max(inFrontOfScene(depth), hiddenOpacity) : 0.0;
    } else {
        float rise = abs(ray.start.z + ray.step.z * depth - sphere.z);
        shown = fadeOut(0.6, 0.8, rise * uprightScale / (heightToScene.x * sphere.w));
    }
#endif
    return mat2(unskew) * ((ray.start + ray.step * depth).xy - sphere.xy) / sphere.w;
}
#endif

void main() {
    const float DOT_SHARE = 0.13, WHITENESS = 0.35;
    float shown = max(inFrontOfScene(look.w), hiddenOpacity);
    float radius = length(place), pixel = 1.0 / (look.y * look.z);
    float dotPixels = length(place * vec2(1.0, look.z)) * look.y;
#ifdef IN_METRES
    if (sphere.w > 0.0) {
        radius = min(length(truePlace(shown)), 2.0);
        dotPixels = radius * look.y;
    }
    pixel = clamp(fwidth(radius), 1e-4, pixel);
#endif
    // Each ring has a sharp front, and a wake behind it.
    float behind = fract(RINGS * (look.x - radius)) / RINGS;
    float front = min(behind / pixel, 1.0);
    float line = clamp(2.2 - (behind - 0.012) / pixel, 0.0, 1.0);
    float wake = 1.0 - RINGS * behind;
    float strength = clamp(3.0 * (1.0 - radius), 0.0, 1.0);
    float alpha = strength * front * max(line, 0.55 * wake * wake * wake);
    alpha = max(alpha, 0.2 * clamp((1.0 - radius) / pixel, 0.0, 1.0) * (1.0 - 0.85 * darkness));
    vec4 mark = stained(color.rgb * mix(1.0, glowGain(), line), alpha);

    float inside = (clamp(DOT_SHARE * look.y, 1.6, 5.0) - dotPixels) * pixelRatio + 0.5;
    float casing = 0.6 * clamp(inside + pixelRatio, 0.0, 1.0), core = clamp(inside, 0.0, 1.0);
    vec3 hot = glowGain() * (color.rgb + WHITENESS * clamp(inside - 1.5, 0.0, 1.0));
    mark = mix(mix(mark, vec4(0.0, 0.0, 0.0, 1.0), casing), vec4(hot, 1.0), core);
    fragColor = mark * (color.a * opacity * shown);
}
