#include "lib/view.glsl"

const vec3 ZENITH = vec3(0.13, 0.29, 0.66);
const vec3 HORIZON = vec3(0.62, 0.74, 0.88);
const vec3 SUNLIGHT = vec3(1.0, 0.93, 0.80);

// A clear sky, paler toward the horizon and around the sun.
vec3 skyLight(vec3 direction) {
    float low = 1.0 - abs(direction.z);
    float glow = max(dot(direction, toSun), 0.0);
    glow *= glow;
    glow *= glow;
    return mix(ZENITH, HORIZON, low * low * low) + 0.3 * glow * glow * SUNLIGHT;
}
