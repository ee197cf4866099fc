// This pass draws a plume's shadow: the sun projects its centreline, which is then widened.
#define VOLUME_SIZE
#include "lib/pixel.glsl"
#include "lib/light.glsl"
#include "lib/volume_output.glsl"
#include "fire/plume.glsl"

flat in vec2 sunSlope;

const int SEGMENTS = 8;
const float BLOCKED_SHARE = 0.8;  // Smoke scatters the rest of the sun onward.
const float OVERLAP_SHARE = 0.6;  // The shadows of one fire's plumes overlap, so each is fainter.
const float CORE_RADII = 0.2, EDGE_RADII = 1.2;

// `ground` is measured from the plume's foot.
float shadowAt(vec3 ground) {
    float unitsPerMetre = length(plume_heading);
    vec2 downwind = plume_heading / unitsPerMetre;
    mat2 toPlume = mat2(downwind.x, -downwind.y, downwind.y, downwind.x);
    vec2 place = toPlume * ground.xy / unitsPerMetre, slope = toPlume * sunSlope;
    float ground_m = ground.z / uprightScale, before = 0.0, shadow = 0.0;
    vec2 from = -slope * max(-ground_m, 0.0) - place;
    for (int i = 1; i <= SEGMENTS; i++) {
        // The segments are shortest near the fire, where the plume curves most.
        float share = float(i) / float(SEGMENTS);
        float x = plume_length_m * share * share * share * share * share;
        vec2 to = vec2(x, 0.0) - slope * max(plumeHeight(x) / uprightScale - ground_m, 0.0) - place;
        vec2 along = to - from;
        float nearest = clamp(-dot(from, along) / (dot(along, along) + 1e-9), 0.0, 1.0);
        float at = mix(before, x, nearest);
        float radii = length(from + nearest * along) / radius_m(at);
        if (radii < EDGE_RADII) {
            float blocked = 1.0 - exp(-opticalDepth(at));
            shadow = max(shadow, blocked * fadeOut(CORE_RADII, EDGE_RADII, radii));
        }
        from = to;
        before = x;
    }
    return shadow;
}

void main() {
    float depth = sceneDepth(), shadow = 0.0;
    vec3 ground = pointAt(screenPixel(), depth);
    if (depth < SKY_DEPTH)
        shadow = shadowAt(ground - plumeFoot());
    if (shadow > 0.0)
        shadow *= sunShare(ground) * (1.0 - darkness);  // The fire outshines the moon.
    float alpha = (plume_merging.z > 1.0 ? OVERLAP_SHARE : 1.0) * BLOCKED_SHARE * shadow;
    writeVolume(vec4(0.0, 0.0, 0.0, alpha), vec3(0.0), vec3(0.0));
}
