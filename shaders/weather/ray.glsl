// The pixel's ray, as points of the feature's weather.
#include "lib/pixel.glsl"
#include "lib/features.glsl"

flat in vec2 anchor;

vec3 start, advance;  // a point is start + advance * depth

void startRay() {
    Ray ray = pixelRay();
    start = vec3(ray.start.xy - anchor, heightInMetres(ray.start.z) - feature_heights_m.x);
    advance = vec3(ray.step.xy, ray.step.z / heightToScene.x);
    advance += vec3(equal(advance, vec3(0.0))) * 1e-12;
}

// A tile repeats its rim beyond its bounds.
bool inBounds(vec2 fromAnchor) {
    return all(lessThan(abs(fromAnchor - feature_bounds.xy - 0.5 * feature_bounds.zw), 0.5 * feature_bounds.zw));
}
