// This pass colours the ground by how many sites see the target there, by the lowest height that
// any site sees, by the best probability of detection, or by the strongest radio signal.
#include "radar/ground.glsl"
#include "radar/classes.glsl"
#include "lib/tree.glsl"
#include "lib/output.glsl"

#ifdef BY_SIGNAL
uniform sampler2D levelTexture;  // It holds the level in dBm, and whether that is known.
uniform vec4 levelBox;           // It holds the texture's corner and its size.
#endif

const float UNLIMITED_M = 1e7;
const float STEEPEST_M = 200.0;  // A greater change between pixels is an edge, and not a slope.

float doubtOf(GroundSample at) {
    return HAS_VOIDS == 1 ? doubtAt(at.offset, feature_doubt_tile) : 0.0;
}

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec2 point = ray.start.xy + ray.step.xy * depth - anchorFromEye(layerAnchor);
    float count = 0.0, lowest_m = UNLIMITED_M, fill = 0.0, doubt = 1.0, best = -UNLIMITED_M;
    // This is the clearance of the site that comes closest to changing the count.
    float closest_m = UNLIMITED_M;
    int node = depth < SKY_DEPTH ? 1 : 0;
    for (int index = nextFeatureAt(point, node); index >= 0; index = nextFeatureAt(point, node)) {
        loadFeature(index);
        vec2 anchor = anchorFromEye(feature_anchor);
        GroundSample at = locate(ray, depth, anchor);
        if (isNearRange(at, depth))
            readGround(at, ray, depth, anchor);
        if (at.covered && at.intoBand_m >= 0.0 && intoSector(bearingOf(at.offset)) >= 0.0) {
            fill = max(fill, feature_fill);
            count += step(0.0, at.clearance_m);
            closest_m = abs(at.clearance_m) < abs(closest_m) ? at.clearance_m : closest_m;
            float shadow_m = at.ground.x - at.building_m - TOLERANCE_M;
            bool inBeam = max(shadow_m, 0.0) <= ceiling_m(at.ground, at.radius);
#ifdef BY_DETECTION
            float rise = (at.ground.y + targetOverGround_m(at.ground)) / feature_range_m;
            if (at.clearance_m >= 0.0)
                best = max(best, detectionClass(length(vec2(at.radius, rise))));
#endif
#ifndef BY_HEIGHT
            doubt = at.clearance_m >= 0.0 ? min(doubt, doubtOf(at)) : doubt;
#else
            doubt = inBeam && shadow_m < lowest_m ? doubtOf(at) : doubt;
#endif
            lowest_m = inBeam ? min(lowest_m, shadow_m) : lowest_m;
        }
    }
#ifdef BY_OVERLAP
    float closest = clamp(0.5 + closest_m / (min(fwidth(closest_m), STEEPEST_M) + 1e-9), 0.0, 1.0);
    float value = count - step(0.0, closest_m) + closest;
    float width = 1.0, shift = 0.0, shown = min(value, 1.0);
#elif defined(BY_DETECTION)
    float value = best, width = min(fwidth(best), 1.0) + 1e-9, shift = 0.5, shown = min(count, 1.0);
#elif defined(BY_SIGNAL)
    vec2 level = textureLod(levelTexture, (point - levelBox.xy) / levelBox.zw, 0.0).xy;
    float value = level.x, width = fwidth(value) + 1e-9, shift = 0.5, shown = step(0.99, level.y);
    doubt = 0.0;
#else
    float value = lowest_m, width = min(fwidth(lowest_m), STEEPEST_M) + 1e-9;
    float shift = 0.5, shown = step(lowest_m, 0.1 * UNLIMITED_M);
#endif
    vec3 color = classColor(value, width, shift);
    color *= min(sceneBrightness() * sceneBrightness(), 1.0);
    fragColor = vec4(color, 1.0) * fill * shown * hatching(doubt) * opacity;
}
