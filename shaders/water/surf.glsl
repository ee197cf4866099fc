// This file gives the waves that turn toward a shore, steepen and break. Numbers set the look.
#include "water/tiles.glsl"

struct Surf {
    float height_m;
    float slope;  // It is measured away from the shore.
    float foam;
    float ebb_m;  // The water has drawn back so far from its highest line.
};

float surfWidth_m() { return 0.4 + 11.0 * feature_height_m; }

const float ROLLER_REACH = 1.6;  // Rollers begin this many widths of the surf from the shore.

Surf surfAt(vec2 fromEye, float shore_m) {
    const float FRONT = 0.16;  // A roller's steep face is this share of its length.
    const float RUN_UP = 3.0;  // Water runs this many wave heights up a beach.
    float out_ = max(shore_m, 0.0) / surfWidth_m();
    vec4 noise = patternsAt(fromEye, 16.0, 0.0);
    // Shallow water slows the waves, so they bunch up.
    float spacing_m = 0.3 * feature_wavelength_m;
    float turns = surfWidth_m() / spacing_m * sqrt(0.15 + out_) * 1.6 + 1.3 * noise.a;
    float inSets = turns / 4.0 + cycle(0.25 / feature_period_s);
    float age = fract(4.0 * inSets);
    // Waves come in sets, and each is higher in some places than in others.
    float vigour = 0.75 + 0.3 * phasor(inSets + 2.0 * noise.r).x;
    float rise = min(age / FRONT, 1.0), fall = (1.0 - max(age, FRONT)) / (1.0 - FRONT);
    float height_m = 0.55 * feature_height_m * vigour * smoothstep(0.0, 0.7, out_)
        * (1.0 - smoothstep(0.8, ROLLER_REACH, out_));
    float steepness = age < FRONT ? 6.0 * rise * (1.0 - rise) / FRONT : -2.0 * fall / (1.0 - FRONT);
    float profile = smoothstep(0.0, 1.0, rise) * fall * fall;
    float broken = smoothstep(0.0, 0.5, 1.3 * vigour - out_);
    float foam = broken * (0.2 + 0.75 * smoothstep(0.03, 0.1, age) * fall * fall * fall);
    float ebb = 0.5 + 0.5 * phasor(1.3 * noise.a + cycle(1.0 / feature_period_s)).x;
    float ebb_m = RUN_UP * feature_height_m * (0.25 * noise.r + 0.75 * ebb);
    // The edge of the swash carries a line of foam.
    float pastEdge = (shore_m - ebb_m) / (0.1 + 1.2 * feature_height_m);
    foam = max(foam, 0.75 * max(1.0 - abs(pastEdge - 0.3), 0.0));
    foam *= min(0.25 + 3.0 * feature_height_m, 1.0) * min(40.0 * feature_height_m, 1.0);
    return Surf(height_m * (profile - 0.3), height_m * steepness / spacing_m, foam, ebb_m);
}
