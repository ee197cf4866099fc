// The box holds all that one piece of front lights.
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec3 start, along;

void main() {
    loadFeature(int(instance.x));
    const float LIGHT_HEIGHT = 0.35;  // It is a share of the flame's length.
    vec3 lift = vec3(0.0, 0.0, LIGHT_HEIGHT * feature_flame_m);
    start = positionFromEye(feature_anchor, feature_start + lift);
    along = feature_along * vec3(1.0, 1.0, heightToScene.x);
    float reach = GLOW_FLAMES * feature_flame_m * feature_units_per_metre;
    vec3 low = min(start, start + along) - reach, high = max(start, start + along) + reach;
    gl_Position = clipPosition(mix(low, high, vertexPosition.xyz));
}
