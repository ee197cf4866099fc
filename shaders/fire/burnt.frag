// Char and ash, with unburnt patches, and embers where the front has just passed.
#include "lib/ground.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

flat in vec2 anchor;

const vec3 CHAR = vec3(0.012, 0.010, 0.009), ASH = vec3(0.085, 0.078, 0.072), EMBERS = vec3(1.0, 0.17, 0.01);

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    vec2 fromAnchor = pointAt(screenPixel(), depth).xy - anchor, spot = footprintAt(fromAnchor);
#ifndef MAP_VIEW
    if (depth >= SKY_DEPTH || onWater())
        return;
#endif
    if (spot.x <= 0.0)
        return;
    float grain = surfaceDetailNoise(feature_anchor, fromAnchor, depth);
    // Patches are sized by the flames and fixed on the map, so they stay put as the fire grows.
    float scale = exp2(-round(log2((150.0 + 40.0 * feature_flame_m) / metresPerUnit())) - 1.0);
    vec4 noise = noiseAt(fract(feature_anchor * scale) + fromAnchor * scale);
    float spared = smoothstep(0.0, 0.03, feature_unburnt - noise.r + 0.25 * (noise.b + noise.a - 1.0) * min(feature_unburnt * 10.0, 1.0));
    float burnt = smoothstep(0.0, 0.3 * feature_flame_m * grain + pixelSize(depth) * metresPerUnit(), spot.x) * (1.0 - spared);
    vec3 color = mix(CHAR, ASH, smoothstep(0.45, 0.85, 0.5 * (grain + noise.b))) * sceneBrightness();
    color += EMBERS * spot.y * smoothstep(0.72 - 0.25 * spot.y, 0.85, grain);
    fragColor = vec4(color, 1.0) * 0.96 * burnt * opacity;
}
