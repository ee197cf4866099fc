// This file finds where a pixel's ray meets a water body's mean surface. It also holds what the
// simple and the realistic surface have in common.
#include "lib/pixel.glsl"
#include "water/mask.glsl"
#include "water/tiles.glsl"

uniform float layerNumber;
// It holds the flow's direction, the share of the way to mid-stream, and the depth.
in vec4 course;

// Returns a number above 0 that tells this body from those of this and of other layers.
float bodyNumber() { return 64.0 * anchor.w + mod(layerNumber, 63.0) + 1.0; }

// Reads a pixel that may lie off the screen, where a plain texelFetch() is undefined.
vec4 gBufferAt(ivec2 pixel) { return waterAt(max(pixel, 0)); }

float depthOfLevel(Ray ray) {
    float rise = ray.step.z > 0.0 ? ray.step.z + 1e-7 : ray.step.z - 1e-7;
    return feature_slopes > 0.0 ? course.w : (anchor.z - ray.start.z) / rise;
}

// On a river, two copies of the waves drift with the current, half a cycle apart, and each fades
// out before it jumps back. The banks hold the water back.
const float FLOW_CYCLE_S = 2.0;

vec2 driftOffset(vec2 current_m_s, float lag) {
    const float COPIES_APART_M = 74.0;
    float moved_s = FLOW_CYCLE_S * (fract(cycle(1.0 / FLOW_CYCLE_S) + lag) - 0.5);
    return (current_m_s * moved_s + COPIES_APART_M * lag) / metresPerUnit();
}

vec2 flowOffset(float shore_m, float lag) {
    const float BANK_M = 2.0;
    float speed_m_s = feature_flow_m_s * (0.6 + 0.4 * smoothstep(0.0, BANK_M, shore_m));
    return driftOffset(normalize(course.xy) * speed_m_s, lag);
}

float secondCopyShare() { return abs(1.0 - 2.0 * cycle(1.0 / FLOW_CYCLE_S)); }

// Returns the reflected share, by Schlick's approximation: R0 + (1 - R0) (1 - cos)^5.
float schlick(float cosine) {
    float grazing = 1.0 - cosine, squared = grazing * grazing;
    return mix(REFLECTANCE, 1.0, squared * squared * grazing);
}

// Returns that share at the layer's Fresnel strength, which scales its odds.
float fresnel(float cosine) {
    float share = schlick(cosine);
    return share * feature_fresnel / (1.000001 + share * (feature_fresnel - 1.0));
}

// Returns how much of the land's reflection is drawn. Low quality leaves out a faint one.
float mirroredLandShare(float cosine) {
    float faintest = quality.x * mix(0.1, 0.06, refinement);
    return clamp((fresnel(cosine) - faintest) / (0.5 * faintest + 1e-6), 0.0, 1.0);
}

// Returns a pixel's mean size on the water. A slanting pixel is longer than it is wide.
float pixelSize_m(float depth, vec3 toEye) {
    return pixelSize(depth) * metresPerUnit() * inversesqrt(max(abs(toEye.z), 0.01));
}

// These pack light of any brightness into a target of eight bits, and unpack it.
vec4 toEightBits(vec4 light) {
    vec3 color = max(light.rgb, 0.0);
    return vec4(sqrt(color / (1.02 + color)), light.a);
}

vec4 fromEightBits(vec4 texel) {
    vec3 squared = texel.rgb * texel.rgb;
    return vec4(1.02 * squared / (1.004 - squared), texel.a);
}
