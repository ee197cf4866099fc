// This file holds what the ray marches through haze and through cloud have in common.
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/volume_output.glsl"

const float OPAQUE = 5.5;  // Beyond this optical depth, under half a percent of the light passes.
const float LONGEST_RAY_M = 200000.0;

// main() sets these. The jitter is where a step takes its sample, from 0 to 1.
float metresPerDepth, jitter;

struct Scattering {
    // These shares of the sun's light, the sky's light and the diffuse daylight reach the eye.
    vec3 light;
    vec3 moments;  // See depthMoments(). x is the optical depth.
    float transmittance;
};

const Scattering CLEAR = Scattering(vec3(0.0), vec3(0.0), 1.0);

// Adds one step of the ray, behind those before it, by the Beer-Lambert law.
void addStep(inout Scattering sum, float opticalDepth, float near, float far, vec3 light) {
    // What lies behind full cover would only pull the moments away.
    float seen = min((OPAQUE + 0.1 - sum.moments.x) / (opticalDepth + 1e-9), 1.0);
    float transmittance = exp(-opticalDepth);
    sum.light += light * sum.transmittance * (1.0 - transmittance);
    sum.transmittance *= transmittance;
    sum.moments += depthMoments(opticalDepth * seen, near, mix(near, far, seen));
}

// Returns the depths at which the ray enters and leaves the feature's box between two heights.
// The box is grown by a margin.
vec2 intersectBox(float low_m, float high_m, float margin) {
    vec3 toLow = (vec3(feature_bounds.xy - margin, low_m) - start) / advance;
    vec3 toHigh = (vec3(feature_bounds.xy + feature_bounds.zw + margin, high_m) - start) / advance;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    float near = max(max(entries.x, entries.y), max(entries.z, 0.0));
    float far = min(min(exits.x, exits.y), near + LONGEST_RAY_M / metresPerDepth);
    return vec2(near, min(far, min(exits.z, sceneDepth())));
}

// Returns the depth that the ray may skip from a point outside the weather.
float clearAhead(vec2 footprint) {
    return max(-footprint.x, 0.0) / (metresPerUnit() * length(advance.xy));
}
