// The box holds all that one light reaches. All numbers here are chosen for the look.
#define FEATURES_UNSHARED
#include "lib/view.glsl"
#include "lib/features.glsl"
#include "lib/firelight.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec4 light;     // It holds the position and the reach.
flat out vec4 channels;  // It holds the light's strength in each way of flickering.

const float HEIGHT_REACHES = 0.14;  // A wide light stands for the glowing smoke overhead.
const float FAINTEST = 0.055;  // A light that is fainter than this share of daylight is left out.

void main() {
    loadFeature(int(instance.x));
    vec3 foot = positionFromEye(feature_anchor, feature_start);
    light = vec4(foot + vec3(0.0, 0.0, HEIGHT_REACHES * feature_reach), feature_reach);
    float strength = feature_strength * firelightAt(feature_flame, 0.3 * feature_reach);
    strength -= FAINTEST * levelLight().g;
    // The more flames a light stands for, the steadier it is.
    float own = min(8.0 * feature_flame / feature_reach, 1.0);
    vec4 channel = vec4(equal(ivec4(int(instance.x) & 3), ivec4(0, 1, 2, 3)));
    channels = strength * mix(vec4(0.25), channel, own);
    gl_Position = strength <= 0.0 ? CULLED_VERTEX
        : clipPosition(foot + feature_reach * (2.0 * vertexPosition.xyz - 1.0));
}
