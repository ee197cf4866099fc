// This pass lights QGIS's picture and gives it a sky. When time is short, it also lays the effects
// over it. Otherwise it marks the edges of shapes in its alpha, for the composite to smooth.
#include "composite/layers.glsl"
#include "composite/scene.glsl"

out vec4 fragColor;

void main() {
    vec3 light = shadedScene();
#ifdef REFINES
    fragColor = vec4(encoded(light), float(isOnEdge()));
#else
    vec4 effects = effectsAt(screenPixel());
    fragColor = vec4(encoded(effects.rgb + (1.0 - effects.a) * light), 1.0);
#endif
}
