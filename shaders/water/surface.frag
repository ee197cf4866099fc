// This pass draws realistic water, on the pixels that waterGBuffer gives to its body.
#include "water/shading.glsl"

#ifdef VOLUME_SIZE
// At reduced size it also runs beside the shore, where upsample.frag blends it in.
void main() {
    Reach reach = reachAtPixel();
    vec4 gBuffer = waterAt(screenPixel());
    if (gBuffer.x != bodyNumber()) {
        int apart = int(volumeStep) - 1;
        for (int i = 0; i < 4; i++) {
            vec4 beside = gBufferAt(screenPixel() + apart * (2 * ivec2(i & 1, i >> 1) - 1));
            gBuffer = beside.x == bodyNumber() ? beside : gBuffer;
        }
    }
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber())
        fragColor = toEightBits(water(gBuffer.y, gBuffer.w, reach));
    else
        discard;
}
#else
void main() {
    Reach reach = reachAtPixel();
    vec4 gBuffer = waterAt(screenPixel());
    // The work is in a branch, because software renderers run on past a discard.
    if (gBuffer.x == bodyNumber())
        fragColor = behindStaticEffects(water(gBuffer.y, gBuffer.w, reach) * gBuffer.z * opacity);
    else
        discard;
}
#endif
