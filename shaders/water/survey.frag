// Finds the pixels that show water. Writes (layer, feature, share shown, depth of the water).
#include "lib/footprint.glsl"
#include "water/level.glsl"

out vec4 survey;

const float SHORE_SLOPE = 0.12;  // of the bed, where the terrain has none
// With default settings, QGIS's mesh strays this far above and beside the true ground.
const float MESH_ERROR_PIXELS = 7.0;
const float MESH_CELL_PIXELS = 96.0;

// How much of the water shows past what QGIS drew. `here` is the footprint at the water.
float uncovered(Ray ray, float depth, vec2 here) {
    float submerged = smoothstep(-DRY_M, -0.5 * DRY_M, here.y);
#ifdef MAP_VIEW
    return submerged;
#else
    float ground = sceneDepth();
    float error = depthError(depth) + 0.01 / max(abs(ray.step.z), 0.02);
    if (ground > depth - error)
        return ground > depth + error ? 1.0 : submerged;
    // Something is in front. It is only the coarse mesh if the true ground there is under water.
    vec3 point = ray.start + ray.step * ground - anchor.xyz;
    vec2 there = footprintAt(point.xy);
    float pixel = pixelSize(ground);
    float allowed = min(MESH_ERROR_PIXELS * pixel, feature_bank_m * heightToScene.x);
    bool nearBank = there.x > 0.0 && there.x < MESH_CELL_PIXELS * pixel * metresPerUnit();
    return nearBank && point.z < allowed ? submerged * smoothstep(-DRY_M, -0.5 * DRY_M, there.y) : 0.0;
#endif
}

void main() {
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec2 here = footprintAt(ray.start.xy + ray.step.xy * depth - anchor.xy);
    float shown = uncovered(ray, depth, here);
    if (shown <= 0.0)
        discard;
    survey = vec4(layerNumber, anchor.w, shown, max(here.y, feature_has_no_bed * SHORE_SLOPE * here.x));
}
