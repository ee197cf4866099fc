// On the 2D map, this shows the strongest echo of each column, or else its lowest value.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "block.glsl"

const float PLAN_OPACITY = 0.85;

void main() {
    vec2 xy = ((pointAt(screenPixel(), 0.0) - blockOrigin()) / blockScale()).xy;
    float value = 0.0, share = 0.0;
#ifdef HAS_PRESENCE
    for (float level = 0.0; level <= topLevel && share < 0.5; level++) {
        vec2 echo = echoAt(vec3(xy, level));
        value = echo.x;
        share = echo.y;
    }
#else
    for (float tile = 0.0; tile < tileCount; tile++) {
        vec4 levels = textureLod(voxels, tileUv(xy, tile), 0.0);
        value = max(value, max(max(levels.x, levels.y), max(levels.z, levels.w)));
    }
    share = 1.0;
#endif
    vec4 color = paletteAt(value);
    bool isShown = color.a > 0.0 && share >= 0.5;
    fragColor = vec4(color.rgb, 1.0) * (PLAN_OPACITY * opacity * float(isShown));
}
