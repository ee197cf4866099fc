// This pass draws char and ash, with unburnt patches, and embers where the front has just passed.
// All numbers here are chosen for the look.
#include "fire/char.glsl"
#include "lib/footprint.glsl"

flat in vec2 anchor;

const float SMOULDER = 0.5;
const float LEAST_PATTERN_M = 150.0, PATTERN_PER_FLAME = 40.0;

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    vec3 ground = pointAt(screenPixel(), depth);
    vec2 fromAnchor = ground.xy - anchor;
    vec2 footprint = footprintAt(fromAnchor);
    float inside_m = footprint.x, heat = footprint.y;
#ifndef MAP_VIEW
    if (depth >= SKY_DEPTH || onWater())
        return;
#endif
    if (inside_m <= 0.0)
        return;
    float grain = surfaceDetailNoise(feature_anchor, fromAnchor, depth);
    // Patches are sized by the flames and fixed on the map, so they stay put as the fire grows.
    float pattern_m = LEAST_PATTERN_M + PATTERN_PER_FLAME * feature_flame_m;
    float scale = exp2(-round(log2(pattern_m / metresPerUnit())) - 1.0);
    vec4 noise = noiseAt(fract(feature_anchor * scale) + fromAnchor * scale);
    float raggedness = 0.25 * (noise.b + noise.a - 1.0) * min(feature_unburnt * 10.0, 1.0);
    float spared = smoothstep(0.0, 0.03, feature_unburnt - noise.r + raggedness);
    float edge_m = 0.3 * feature_flame_m * grain + pixelSize(depth) * metresPerUnit();
    float burnt = smoothstep(0.0, edge_m, inside_m) * (1.0 - spared);
    // Stumps and logs smoulder in patches, long after the front has passed.
    heat = max(heat * (0.4 + 1.2 * noise.a), SMOULDER * smoothstep(0.66, 0.85, noise.b) * darkness);
    fragColor = charAt(ground, grain, 0.5 * (grain + noise.b), min(heat, 1.0)) * burnt;
}
