// This pass lays effects over a picture in linear light. Pixels with no effect stay as they were.
// It runs either once, or first for what stands still and then in each frame for what moves.
#include "composite/layers.glsl"

uniform sampler2D litTexture, backdropTexture;  // PICTURE is one of these, or QGIS's own.
uniform sampler2D relightTexture;
out vec4 fragColor;

#ifdef SMOOTHS_EDGES
#include "composite/edges.glsl"
#endif

void main() {
    vec4 picture = texelOf(PICTURE, screenPixel());
    vec4 effects = effectsAt(screenPixel());
#ifdef RELIGHTS
    vec4 change = texelOf(relightTexture, screenPixel() >> 1);
    picture.rgb = change.rgb + change.a * picture.rgb;
#endif
#ifdef SMOOTHS_EDGES
    if (picture.a > 0.5) {
        Step step = stepAt(screenPixel());
        ivec2 other = clamp(screenPixel() + step.across, ivec2(0), ivec2(screenSize) - 1);
        picture = mix(picture, texelOf(PICTURE, other), step.share * refinement);
        effects = mix(effects, effectsAt(other), step.share * refinement);
    }
#endif
    vec3 color = picture.rgb;
    if (effects != vec4(0.0))
        color = encoded(effects.rgb + (1.0 - effects.a) * toLinear(color));
    fragColor = vec4(color, 1.0);
}
