// This file declares a fragment shader's output, which is linear light premultiplied by alpha.
#include "lib/fog.glsl"

uniform float opacity;  // This is the layer's opacity, times the fade.
uniform float fade;     // It is below 1 while one state of the layer gives way to the next.
layout(location = 0) out vec4 fragColor;

// Use it in place of color * opacity for what is opaque. During a fade, two states that agree
// then add up to the same picture as either.
vec4 withLayerOpacity(vec4 color) {
    const float MOST_ALPHA = 0.996;  // At 1, no power would thin it.
    if (fade >= 1.0)
        return color * opacity;
    float thinned = 1.0 - pow(1.0 - min(color.a, MOST_ALPHA), fade);
    return color * (thinned / (color.a + 1e-6) * opacity / (fade + 1e-6));
}

#ifdef MAP_VIEW
vec4 behindStaticEffects(vec4 color) { return color; }
vec4 behindVolumes(vec4 color) { return color; }
#else
#include "lib/still_effects.glsl"

// Puts a moving surface behind the fog and the marks on the ground.
vec4 behindStaticEffects(vec4 color) {
    return blendAtop(stillEffectsAt(ivec2(gl_FragCoord.xy)), color);
}

// Puts light that falls on those marks behind the fog alone.
vec4 behindVolumes(vec4 color) {
    return blendAtop(targetTexel(volumeTexture, ivec2(gl_FragCoord.xy / volumeStep)), color);
}
#endif
