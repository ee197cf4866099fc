// Flames, embers and smoke are drawn in one pass, so that they can be sorted among each other.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"

in vec4 vertexPosition;  // x is the corner, and w the particle's place in its batch.
// It holds a piece of front or a plume, its first particle or its octave, a count and a kind.
in vec4 instance;

out vec2 sprite;
flat out vec4 tint;
// It holds the depth, the softness, the kind, and a flame's detail or the fire's light on smoke.
flat out vec4 particle;
flat out vec3 seed;
flat out vec3 sun;

#include "fire/flames.glsl"
#ifdef PLUME_TEXELS
#include "fire/smoke.glsl"
#endif

void main() {
    gl_Position = CULLED_VERTEX;
    sprite = spriteCorner(int(vertexPosition.x));
    if (instance.w <= EMBERS) {
        float index = instance.y + vertexPosition.w;
        if (index >= instance.z)
            return;
        loadFeature(int(instance.x));
        if (instance.w == FLAMES)
            drawFlame(index);
        else
            drawEmber(index);
    }
#ifdef PLUME_TEXELS
    else {
        loadPlume(int(instance.x));
        drawSmoke(vertexPosition.w);
    }
#endif
}
