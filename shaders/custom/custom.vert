#ifdef FEATURE_TEXELS
#include "lib/box.glsl"

void main() {
    loadFeature(int(instance.x));
    drawBox(feature_heights_m.x, feature_heights_m.y, vec2(0.0));
#ifdef EVERYWHERE
    gl_Position = vertexPosition;
#endif
}
#else
void main() { gl_Position = vec4(0.0); }
#endif
