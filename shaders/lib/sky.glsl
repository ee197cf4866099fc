// This file gives the light of a clear sky.
#include "lib/view.glsl"

// The sky is paler toward the horizon and around the sun. The curves are chosen for the look.
vec3 skyLight(vec3 direction) {
    const float AUREOLE = 0.3;
    float low = 1.0 - abs(direction.z);
    float glow = max(dot(direction, toSun), 0.0);
    glow *= glow;
    glow *= glow;
    return mix(zenith, horizon, low * low * low) + AUREOLE * glow * glow * sunlight;
}
