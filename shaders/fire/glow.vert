#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec3 start, along;

void main() {
    loadFeature(int(instance.x));
    start = positionFromEye(feature_anchor, feature_start + vec3(0.0, 0.0, 0.35 * feature_flame_m));
    along = feature_along * vec3(1.0, 1.0, heightToScene.x);
    float reach = GLOW_FLAMES * feature_flame_m * feature_units_per_metre;
    gl_Position = clipPosition(mix(min(start, start + along) - reach, max(start, start + along) + reach, vertexPosition.xyz));
}
