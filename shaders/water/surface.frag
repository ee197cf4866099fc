// This pass draws realistic water, on the pixels that waterGBuffer gives to its body.
#include "water/shading.glsl"

// Returns how far a river falls for each metre along its course.
float riverGrade() {
#if defined(FLOWS) && !defined(MAP_VIEW)
    vec3 point = pointAt(screenPixel(), course.w);
    vec3 normal = cross(dFdx(point), dFdy(point));
    float fall = abs(dot(normal.xy, normalize(course.xy))) / (abs(normal.z) + 1e-12);
    return fall / (heightToScene.x * metresPerUnit());
#else
    return 0.0;
#endif
}

#ifdef VOLUME_SIZE
// At reduced size it also runs beside the shore, where upsample.frag blends it in.
void main() {
    float grade = riverGrade();
    vec4 gBuffer = texelFetch(waterGBuffer, screenPixel(), 0);
    if (gBuffer.x != bodyNumber()) {
        int reach = int(volumeStep) - 1;
        for (int i = 0; i < 4; i++) {
            vec4 beside = gBufferAt(screenPixel() + reach * (2 * ivec2(i & 1, i >> 1) - 1));
            gBuffer = beside.x == bodyNumber() ? beside : gBuffer;
        }
    }
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber())
        fragColor = toEightBits(water(gBuffer.y, gBuffer.w, grade));
    else
        discard;
}
#else
void main() {
    float grade = riverGrade();
    vec4 gBuffer = texelFetch(waterGBuffer, screenPixel(), 0);
    // This is a branch and not a discard, because software renderers run on past a discard.
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber())
        fragColor = behindStaticEffects(water(gBuffer.y, gBuffer.w, grade) * gBuffer.z * opacity);
}
#endif
