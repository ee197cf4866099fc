// Where a pixel's ray meets a feature's mean surface, and what the survey found there.
#include "lib/pixel.glsl"
#include "lib/time.glsl"
#include "water/basin.glsl"

uniform float layerNumber;
uniform sampler2D waterGBuffer;  // the body, metres from the shore, the share shown, and the depth
flat in vec4 anchor;  // from the eye, at the water's level; w is the feature's index
in vec4 course;       // the flow's direction, the share of the way to mid-stream, and the depth

float bodyNumber() { return 64.0 * anchor.w + mod(layerNumber, 63.0) + 1.0; }

float depthOfLevel(Ray ray) {
    return feature_slopes > 0.0 ? course.w : (anchor.z - ray.start.z) / (ray.step.z > 0.0 ? ray.step.z + 1e-7 : ray.step.z - 1e-7);
}

// On a river, two copies of the waves drift with the current, half a cycle apart, and each fades
// out before it jumps back. The banks hold the water back.
const float FLOW_CYCLE_S = 2.0;

vec2 carried(float shore_m, float lag) {
    float moved_m = feature_flow_m_s * FLOW_CYCLE_S * (fract(cycle(1.0 / FLOW_CYCLE_S) + lag) - 0.5);
    return (normalize(course.xy) * moved_m * (0.6 + 0.4 * smoothstep(0.0, 2.0, shore_m)) + 74.0 * lag) / metresPerUnit();
}

float secondCopy() { return abs(1.0 - 2.0 * cycle(1.0 / FLOW_CYCLE_S)); }

// Schlick's form of Fresnel's law.
float fresnel(float cosine) {
    float grazing = 1.0 - cosine, squared = grazing * grazing;
    return mix(REFLECTANCE, 1.0, squared * squared * grazing);
}

// A slanting pixel is longer than it is wide.
float pixelSize_m(float depth, vec3 toEye) { return pixelSize(depth) * metresPerUnit() * inversesqrt(max(abs(toEye.z), 0.01)); }
