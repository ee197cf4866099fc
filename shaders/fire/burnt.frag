// This pass draws char and ash, with unburnt patches, and embers where the front has just passed.
// All numbers here are chosen for the look.
#include "lib/ground.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

flat in vec2 anchor;

const vec3 CHAR_COLOR = vec3(0.012, 0.010, 0.009);
const vec3 ASH_COLOR = vec3(0.085, 0.078, 0.072);
const vec3 EMBER_COLOR = vec3(1.0, 0.17, 0.01);
const float CHAR_ALPHA = 0.96;
const float LEAST_PATTERN_M = 150.0, PATTERN_PER_FLAME = 40.0;

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    vec2 fromAnchor = pointAt(screenPixel(), depth).xy - anchor;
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
    float ash = smoothstep(0.45, 0.85, 0.5 * (grain + noise.b));
    vec3 color = mix(CHAR_COLOR, ASH_COLOR, ash) * sceneBrightness();
    color += EMBER_COLOR * heat * smoothstep(0.72 - 0.25 * heat, 0.85, grain);
    fragColor = vec4(color, 1.0) * CHAR_ALPHA * burnt * opacity;
}
