// This pass draws the water between the eye and whatever it sees. It is brighter upward.
#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/light.glsl"
#include "lib/output.glsl"

flat in float surface;

const float DIMMING = 0.15;  // It is chosen for the look, as is the brightening upward.

void main() {
    Ray ray = pixelRay();
    float depth = min(sceneDepth(), ray.step.z > 0.0 ? surface / ray.step.z : SKY_DEPTH);
    float path_m = depth
        * length(vec3(ray.step.xy * metresPerUnit(), ray.step.z / heightToScene.x));
    float daylight = exp(-DIMMING * surface / heightToScene.x / feature_clarity_m);
    daylight *= 1.3 + 0.9 * normalize(ray.step).z;
    vec3 color = feature_color.rgb * levelLight() * daylight;
    fragColor = vec4(color, 1.0) * (1.0 - exp(-path_m / feature_clarity_m)) * opacity;
}
