// This pass lights QGIS's picture and gives it a sky.
// At full size, it marks the edges of shapes in its alpha, for the composite to smooth. At half
// size, it gives a gain in alpha and an offset, which turn the picture's colours into lit ones.
#include "composite/layers.glsl"
#include "composite/scene.glsl"

out vec4 fragColor;

void main() {
    vec4 drawn = texelFetch(sceneColorTexture, screenPixel(), 0);
    Shaded shaded = shadedScene(drawn);
#ifdef HALF_SIZE
    vec4 effects = effectsAt(screenPixel());
    vec3 color = encoded(effects.rgb + (1.0 - effects.a) * shaded.light);
    float gain = sqrt(shaded.gain * max(1.0 - effects.a, 0.0));  // The root is nearly sRGB's curve.
    fragColor = vec4(color - gain * drawn.rgb, gain);
#else
    fragColor = vec4(encoded(shaded.light), float(isOnEdge()));
#endif
}
