// Passes write linear light, premultiplied by alpha.
#include "lib/fog.glsl"

uniform float opacity;  // the layer's, times the fade
uniform float fade;     // below 1 while one state of the layer gives way to the next
layout(location = 0) out vec4 fragColor;

// In place of color * opacity, for what is opaque: two states that agree then add up to the same.
vec4 withLayerOpacity(vec4 color) {
    if (fade >= 1.0)
        return color * opacity;
    float thinned = 1.0 - pow(1.0 - min(color.a, 0.996), fade);
    return color * (thinned / (color.a + 1e-6) * opacity / (fade + 1e-6));
}

#ifdef MAP_VIEW
vec4 behindStaticEffects(vec4 color) { return color; }
vec4 behindVolumes(vec4 color) { return color; }
#else
uniform sampler2D staticTexture;

// For surfaces: behind the fog and the marks on the ground.
vec4 behindStaticEffects(vec4 color) { return blendAtop(targetTexel(staticTexture, ivec2(gl_FragCoord.xy)), color); }

// For light cast on those marks: behind the fog alone.
vec4 behindVolumes(vec4 color) { return blendAtop(targetTexel(volumeTexture, ivec2(gl_FragCoord.xy / volumeStep)), color); }
#endif
