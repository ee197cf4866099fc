// This pass draws the water between the eye and whatever it sees. It is brighter upward.
#define VOLUME_SIZE
#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/light.glsl"
#include "lib/volume_output.glsl"

flat in float surface;

const float DIMMING = 0.15;  // It is chosen for the look, as is the brightening upward.
const float OPAQUE = 6.0;  // Nothing shows beyond this optical depth.

void main() {
    Ray ray = pixelRay();
    float depth = min(sceneDepth(), ray.step.z > 0.0 ? surface / ray.step.z : SKY_DEPTH);
    float path_m = depth
        * length(vec3(ray.step.xy * metresPerUnit(), ray.step.z / heightToScene.x));
    float daylight = exp(-DIMMING * surface / heightToScene.x / feature_clarity_m);
    daylight *= 1.3 + 0.9 * normalize(ray.step).z;
    float opticalDepth = path_m / feature_clarity_m, seen = min(OPAQUE / opticalDepth, 1.0);
    vec3 color = feature_color.rgb * levelLight() * daylight;
    vec4 light = vec4(color, 1.0) * (1.0 - exp(-opticalDepth));
    writeVolume(light, depthMoments(opticalDepth * seen, 0.0, depth * seen), vec3(0.0));
}
