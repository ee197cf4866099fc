// Colours the ground by how many sites see the target there, or by the lowest height that any sees.
#define FEATURES_UNSHARED
#include "radar/ground.glsl"
#include "lib/tree.glsl"
#include "lib/output.glsl"


const vec4 classes[] = vec4[](CLASSES);  // a colour and its upper limit

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec2 point = ray.start.xy + ray.step.xy * depth - anchorFromEye(layerAnchor);
    // The count and the lowest height, and the clearance of the site that comes closest to changing the count.
    float count = 0.0, lowest_m = 1e7, closest_m = 1e7, fill = 0.0, doubt = 1.0;
    int node = depth < SKY_DEPTH ? 1 : 0;
    for (int index = nextFeatureAt(point, node); index >= 0; index = nextFeatureAt(point, node)) {
        loadFeature(index);
        Spot spot = spotAt(ray, depth, anchorFromEye(feature_anchor));
        if (spot.covered && spot.intoBand_m >= 0.0 && intoSector(bearingOf(spot.offset)) >= 0.0) {
            fill = max(fill, feature_fill);
            count += step(0.0, spot.clearance_m);
            closest_m = abs(spot.clearance_m) < abs(closest_m) ? spot.clearance_m : closest_m;
            float shadow_m = spot.ground.x - spot.building_m - TOLERANCE_M;
            bool inBeam = max(shadow_m, 0.0) <= ceiling_m(spot.ground, spot.radius);
#ifdef BY_OVERLAP
            doubt = spot.clearance_m >= 0.0 ? min(doubt, doubtAt(spot.offset)) : doubt;
#else
            doubt = inBeam && shadow_m < lowest_m ? doubtAt(spot.offset) : doubt;
#endif
            lowest_m = inBeam ? min(lowest_m, shadow_m) : lowest_m;
        }
    }
#ifdef BY_OVERLAP
    float value = count - step(0.0, closest_m) + clamp(0.5 + closest_m / (min(fwidth(closest_m), 200.0) + 1e-9), 0.0, 1.0);
    float width = 1.0, shift = 0.0, shown = min(value, 1.0);
#else
    float value = lowest_m, width = min(fwidth(lowest_m), 200.0) + 1e-9, shift = 0.5, shown = step(lowest_m, 1e6);
#endif
    vec3 color = classes[0].rgb;
    for (int i = 1; i < classes.length(); i++)
        color = mix(color, classes[i].rgb, clamp(shift + (value - classes[i - 1].w) / width, 0.0, 1.0));
    fragColor = vec4(color * min(sceneBrightness() * sceneBrightness(), 1.0), 1.0) * fill * shown * unhatched(doubt) * opacity;
}
