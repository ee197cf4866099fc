// This file gives the pixel's ray in the coordinates of weather/cell.glsl.
#include "lib/pixel.glsl"
#include "lib/features.glsl"

flat in vec2 anchor;

vec3 start, advance;  // A point on the ray is start + advance * depth.

void startRay() {
    Ray ray = pixelRay();
    start = vec3(ray.start.xy - anchor, heightInMetres(ray.start.z) - feature_heights_m.x);
    advance = vec3(ray.step.xy, ray.step.z / heightToScene.x);
    advance += vec3(equal(advance, vec3(0.0))) * 1e-12;  // Others divide by it.
}
