// This file finds the cloud's shadow at a point under it, after startCloud(). Points are those of
// weather/cell.glsl. All numbers here are chosen for the look.
#include "weather/cloud.glsl"
#include "weather/sun.glsl"

const float LOW_SLICE = 0.15;  // Heaps are widest at about this share of their thickness.

// Returns where the sun's ray from a point passes this share of the cloud's thickness.
vec3 sliceTowardSun(vec3 point, float height) {
    float rise_m = mix(feature_base_m, cloudTop_m(), height) - point.z;
    return toCloudPoint(point + vec3(towardSun(), 1.0) * max(rise_m, 0.0));
}

// Returns the shadow of the cloud's smooth shape, from 0 to 1.
float smoothShadow(vec3 point) {
    return smoothstep(-0.1, 0.1, shapeAt(sliceTowardSun(point, LOW_SLICE)).inside);
}

// Returns the shadow of one slice of the cloud, with its billows.
float sliceShadow(vec3 point, float height) {
    vec3 slice = sliceTowardSun(point, height);
    Shape shape = shapeAt(slice);
    float inside = shape.inside + shape.roughness * coarseBump(billowTiles(slice, shape.phase));
    // Neighbours' shares of one shadow multiply to the whole of it.
    return smoothstep(-0.07, 0.07, inside) * cloudShare(shape.footprint);
}

// Returns the shadow on the ground, from 0 to 1, where a texel is this wide.
float cloudShadow(vec3 ground, float texel) {
    const float MIDDLE_SLICE = 0.5, ANVIL_SLICE = 0.85, LOW_STORM_SLICE = 0.05;
    bool isStorm = stormRadius > 0.0;
    float shadow = sliceShadow(ground, isStorm ? LOW_STORM_SLICE : LOW_SLICE);
    shadow = max(shadow, sliceShadow(ground, MIDDLE_SLICE));
    if (isStorm)
        shadow = max(shadow, sliceShadow(ground, ANVIL_SLICE));
    if (farShare(texel) > 0.0) {
        vec2 slice = sliceTowardSun(ground, LOW_SLICE).xy, footprint = weatherAt(slice * cloudUnit);
        float far = farCover(farBody(slice, footprint, texel), texel) * cloudShare(footprint);
        shadow = mix(shadow, far, farShare(texel));
    }
    return shadow * fadeOut(cloudMiddle_m(), cloudTop_m(), ground.z);
}
