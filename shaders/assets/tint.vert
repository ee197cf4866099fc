// This shader draws a box around a building or a stretch of road that has been reached.
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;  // This is a corner of the unit cube.
in vec4 instance;        // x is the item's index.
flat out vec3 anchor;    // z is how far the colour reaches beyond the item.

const float LEAST_PIXELS = 1.3;  // From far away, an item still shows.

void main() {
    loadFeature(int(instance.x));
    vec2 middle = anchorFromEye(feature_anchor);
    float depth = dot(vec3(middle, heightFromEye(feature_heights_m.x)), viewForward());
    float least = LEAST_PIXELS * pixelSize(max(depth, 0.0)) * (1.0 - 0.5 * feature_is_area);
    anchor = vec3(middle, max(feature_margin, least));
    vec2 size = feature_bounds.zw + 2.0 * anchor.z;
    vec2 corner = middle + feature_bounds.xy - anchor.z + size * vertexPosition.xy;
    float height_m = mix(feature_heights_m.x, feature_heights_m.y, vertexPosition.z);
    gl_Position = clipPosition(vec3(corner, heightFromEye(height_m)));
}
