// This pass lays effects over a picture in linear light. Pixels with no effect stay as they were.
// It runs either once, or first for what stands still and then in each frame for what moves.
#include "composite/layers.glsl"

uniform sampler2D litTexture, backdropTexture;  // PICTURE is one of these, or QGIS's own.
uniform sampler2D relightTexture;
out vec4 fragColor;

#include "composite/step.glsl"
#ifdef SMOOTHS_EDGES
#include "composite/edges.glsl"
#endif

ivec2 pixelAcross(Step edge) {
    return clamp(screenPixel() + edge.across, ivec2(0), ivec2(screenSize) - 1);
}

void main() {
    vec4 picture = texelOf(PICTURE, screenPixel());
    vec4 effects = effectsAt(screenPixel());
#ifdef RELIGHTS
    vec4 change = texelOf(relightTexture, screenPixel() >> 1);
    picture.rgb = change.rgb + change.a * picture.rgb;
#endif
    Step edge = Step(ivec2(0), 0.0);
#ifdef SMOOTHS_EDGES
    if (picture.a > 0.5) {
        edge = stepAt(screenPixel());
        edge.share *= refinement;
        picture = mix(picture, texelOf(PICTURE, pixelAcross(edge)), edge.share);
        effects = mix(effects, effectsAt(pixelAcross(edge)), edge.share);
    }
#endif
#ifdef READS_STEPS
    if (picture.a > 0.0) {
        edge = unpackedStep(picture.a);
        effects = mix(effects, effectsAt(pixelAcross(edge)), edge.share);
    }
#endif
    vec3 color = picture.rgb;
    if (effects != vec4(0.0))
        color = encoded(effects.rgb + (1.0 - effects.a) * toLinear(color));
    fragColor = vec4(color, 1.0);
#ifdef KEEPS_STEPS
    fragColor.a = edge.share > 0.0 ? packedStep(edge) : 0.0;
#endif
}
