// The plume's shadow: its centreline, thrown on the ground by the sun, and widened.
#define VOLUME_SIZE
#include "lib/pixel.glsl"
#include "lib/volume_output.glsl"
#include "fire/plume.glsl"

flat in vec2 sunSlope;

const int SEGMENTS = 8;
const float DIRECT_SUN = 0.6;  // its share of the light; the shadows of one fire's plumes overlap

void main() {
    float depth = sceneDepth(), shadow = 0.0;
    if (depth < SKY_DEPTH) {
        float unitsPerMetre = length(plume_heading);
        vec2 downwind = plume_heading / unitsPerMetre;
        mat2 toPlume = mat2(downwind.x, -downwind.y, downwind.y, downwind.x);
        vec3 ground = pointAt(screenPixel(), depth) - plumeFoot();
        vec2 place = toPlume * ground.xy / unitsPerMetre, slope = toPlume * sunSlope;
        float ground_m = ground.z / heightToScene.x, before = 0.0;
        vec2 from = -slope * max(-ground_m, 0.0) - place;
        for (int i = 1; i <= SEGMENTS; i++) {
            float share = float(i) / float(SEGMENTS), x = plume_length_m * share * share * share * share * share;
            vec2 to = vec2(x, 0.0) - slope * max(height_m(x) - ground_m, 0.0) - place, along = to - from;
            float nearest = clamp(-dot(from, along) / (dot(along, along) + 1e-9), 0.0, 1.0), at = mix(before, x, nearest);
            float across = length(from + nearest * along) / radius_m(at);
            if (across < 1.2)
                shadow = max(shadow, (1.0 - exp(-opticalDepth(at))) * fadeOut(0.2, 1.2, across));
            from = to;
            before = x;
        }
    }
    writeVolume(vec4(0.0, 0.0, 0.0, (plume_merging.z > 1.0 ? 0.6 : 1.0) * DIRECT_SUN * shadow), vec3(0.0), vec3(0.0));
}
