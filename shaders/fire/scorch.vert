// The box holds the ground that one piece of front has scorched.
#define FEATURES_UNSHARED
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec4 start;  // It holds the piece's start, and the scorch's reach.
flat out vec3 along;
flat out vec4 anchors;  // It holds the anchor on the map, and from the eye.

void main() {
    loadFeature(int(instance.x));
    float reach = SCORCH_FLAMES * feature_flame_m * feature_units_per_metre * sqrt(feature_vigour);
    start = vec4(positionFromEye(feature_anchor, feature_start), reach);
    along = feature_along * vec3(1.0, 1.0, heightToScene.x);
    anchors = vec4(feature_anchor, anchorFromEye(feature_anchor));
    vec3 margin = reach * vec3(1.0, 1.0, 3.0);
    vec3 low = start.xyz + min(along, 0.0) - margin, high = start.xyz + max(along, 0.0) + margin;
    gl_Position = clipPosition(mix(low, high, vertexPosition.xyz));
}
