// Flames, embers and smoke are drawn in one pass, so that they can be sorted among each other.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "lib/puff.glsl"

in vec4 vertexPosition;  // x is the corner, and w the particle's place in its batch.
in vec4 instance;  // See effects/fire/instances.py.

out vec2 sprite;
flat out vec4 look;  // See flame() and ember() in burning.frag.
flat out vec3 particle;  // It holds the depth, the softness and the kind.
flat out vec3 seed;

#include "fire/flames.glsl"
#ifdef PLUME_TEXELS
#include "fire/wisps.glsl"
#include "fire/smoke.glsl"
#endif

void main() {
    gl_Position = CULLED_VERTEX;
    sprite = spriteCorner(int(vertexPosition.x));
    float kind = instance.w, rank = vertexPosition.w;
    if (kind != PLUMES)
        loadFeature(int(instance.x));
    if (kind == FLAMES && instance.y + rank < instance.z)
        drawFlame(instance.y + rank, instance.z);
    else if (kind == EMBERS && rank < instance.z)
        drawEmber(rank);
#ifdef PLUME_TEXELS
    else if (kind == WISPS)
        drawWisp(rank, instance.y, instance.z);
    else if (kind == PLUMES) {
        loadPlume(int(instance.x));
        drawSmoke(rank);
    }
#endif
}
