// This pass finds the pixels that show water, and writes waterGBuffer (see mask.glsl).
#include "water/level.glsl"

out vec4 gBuffer;

// With default settings, QGIS's mesh strays this far above and beside the true ground.
const float MESH_ERROR_PIXELS = 7.0;
const float MESH_CELL_PIXELS = 96.0;
#ifdef MAP_VIEW
const float FAINTEST_EDGE = 1.0;  // A map shows a polygon's exact outline.
const float waterStep = 1.0;
#else
const float FAINTEST_EDGE = 0.2;
uniform float waterStep;
#endif

float submerged(vec2 basin) {
    return feature_kind == FLOOD ? step(0.0, basin.x) : smoothstep(-DRY_M, -0.5 * DRY_M, basin.y);
}

// Returns how much of the water shows past what QGIS drew. `here` is the basin at the water.
float uncovered(ivec2 screenPixel_, Ray ray, float depth, vec2 here) {
#ifdef MAP_VIEW
    return submerged(here);
#else
    float ground = sceneDepthAt(screenPixel_);
    float error = depthError(depth) + 0.01 / max(abs(ray.step.z), 0.02);
    if (ground > depth - error)
        return ground > depth + error ? 1.0 : submerged(here);
    float pixel = pixelSize(ground), above = ray.step.z * (ground - depth);
    // A river lies in the terrain's noise, so it shows through what is not clearly above it.
    if (feature_kind >= CHANNEL) {
        float noise = 0.3 * MESH_ERROR_PIXELS * pixel + feature_bank_m * heightToScene.x;
        return step(above, noise) * step(depth - ground, 0.25 * depth);
    }
    // Something is in front. It is only the coarse mesh if the true ground there is under water.
    vec2 there = basinAt(ray.start.xy + ray.step.xy * ground - anchor.xy);
    float allowed = min(MESH_ERROR_PIXELS * pixel, feature_bank_m * heightToScene.x);
    bool nearBank = there.x > 0.0 && there.x < MESH_CELL_PIXELS * pixel * metresPerUnit();
    return nearBank && above > 0.0 && above < allowed ? submerged(here) * submerged(there) : 0.0;
#endif
}

void main() {
    ivec2 pixel = int(waterStep) * ivec2(gl_FragCoord.xy);
    Ray ray = rayAt(pixel);
    float depth = depthOfLevel(ray);
    vec2 fromAnchor = ray.start.xy + ray.step.xy * depth - anchor.xy;
    vec2 inRibbon = vec2(0.5 * feature_width_m * course.z, 0.0);
    vec2 here = feature_kind == RIBBON ? inRibbon : basinAt(fromAnchor);
    float shown = uncovered(pixel, ray, depth, here);
    float shore_m = here.x;
#ifdef FLOODS
    // A flood's shore is where its depth runs out.
    const float FLATTEST = 0.004, STEEPEST = 0.5;
    vec2 steps_m = vec2(length(dFdx(fromAnchor)), length(dFdy(fromAnchor))) * metresPerUnit();
    float bedSlope = length(vec2(dFdx(here.y), dFdy(here.y)) / steps_m);
    shore_m = max(here.y, 0.0) / clamp(bedSlope, FLATTEST, STEEPEST);
    // Low ground that the flood has not reached, such as the terrain's edge, is no shore to smooth.
    bool isUnreached = here.x < 0.0 && here.y > 0.0;
    shown *= float(!isUnreached) * clamp(0.5 + here.x / (fwidth(here.x) + 1e-6), 0.0, 1.0);
#else
    // The edge is smoothed wherever a pixel is larger than the errors of the distance to it.
    float pixel_m = fwidth(here.x) + 1e-6;
    float texel_m = feature_bounds.z / feature_tile.z * metresPerUnit();
    float faintest = feature_kind == RIBBON ? 0.3 : clamp(texel_m / pixel_m, FAINTEST_EDGE, 1.0);
    shown *= clamp(0.15 + here.x / pixel_m, faintest, 1.0);
#endif
    if (shown <= 0.0)
        discard;
    gBuffer = vec4(bodyNumber(), shore_m, shown, waterDepth_m(here));
}
