// This file reads which pixels show water.
#include "lib/view.glsl"

// A texel holds the body's number, the metres from the shore, the share shown, and the depth.
uniform sampler2D waterGBuffer;

// Returns zeros where there is no water. At low quality, the target is halved while the eye moves.
vec4 waterAt(ivec2 pixel) {
    int halvings = int(float(textureSize(waterGBuffer, 0).x) < screenSize.x);
    return targetTexel(waterGBuffer, pixel >> halvings);
}
