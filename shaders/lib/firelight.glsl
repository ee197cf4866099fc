// This file gives the light that flames cast. All numbers here are chosen for the look.
#include "lib/light.glsl"
#include "lib/time.glsl"

const vec3 FIRELIGHT = vec3(1.0, 0.3, 0.05);

// Returns the light at a distance from flames whose area is `flame` squared. It falls a little more
// slowly than by the inverse square, and is stronger at night, because the eye adapts.
float firelightAt(float flame, float distance_) {
    const float BY_DAY = 1.7, AT_NIGHT = 3.0, ADAPTATION = 0.72;
    float share = flame * flame / (flame * flame + 4.0 * distance_ * distance_);
    return mix(BY_DAY, AT_NIGHT, darkness) * pow(share, ADAPTATION);
}

// Returns four brightnesses, about 1, that flicker apart from each other.
vec4 firelightFlickers() {
    const float REPEAT_S = 64.0;
    const vec4 SLOW = vec4(37.0, 47.0, 59.0, 41.0), MIDDLE = vec4(101.0, 127.0, 149.0, 113.0);
    const vec4 FAST = vec4(311.0, 277.0, 379.0, 347.0);
    float phase = cycle(1.0 / REPEAT_S);
    return 1.0 + 0.16 * sin(TAU * fract(SLOW * phase)) + 0.13 * sin(TAU * fract(MIDDLE * phase))
        + 0.07 * sin(TAU * fract(FAST * phase));
}
