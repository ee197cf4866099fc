#include "lib/view.glsl"

// A clear sky, paler toward the horizon and around the sun.
vec3 skyLight(vec3 direction) {
    float low = 1.0 - abs(direction.z);
    float glow = max(dot(direction, toSun), 0.0);
    glow *= glow;
    glow *= glow;
    return mix(zenith, horizon, low * low * low) + 0.3 * glow * glow * sunlight;
}
