// This file shapes a plume, from the columns of effects/fire/plumes.py. x is metres downwind.
#include "lib/view.glsl"
#include "lib/table.glsl"
#include "lib/fade.glsl"

uniform sampler2D plumeTable;

#ifdef VERTEX_STAGE
#ifdef FEATURES_UNSHARED
vec4 plumeTexels[PLUME_TEXELS];
#else
flat out vec4 plumeTexels[PLUME_TEXELS];
#endif

void loadPlume(int index) {
    for (int i = 0; i < PLUME_TEXELS; i++)
        plumeTexels[i] = tableTexel(plumeTable, index * PLUME_TEXELS + i);
}
#else
flat in vec4 plumeTexels[PLUME_TEXELS];
#endif

vec3 plumeFoot() {
    float lift = FOOT_FLAMES * plume_flame_m * uprightScale;
    return positionFromEye(plume_anchor, plume_start) + vec3(0.0, 0.0, lift);
}

// The plume rises by Briggs's two-thirds law, up to its final rise (see physics/fire.py).
float rise_m(float x) { return min(plume_rise.x * pow(max(x, 1e-6), 2.0 / 3.0), plume_rise.y); }

// Returns the middle's height above the foot, in scene units. Rising ground downwind lifts it
// further. The terrain's exaggeration stretches that climb, and not the rise.
float plumeHeight(float x) {
    // The ground's climb is known at the ends of four stretches, which are shares of the length.
    const vec4 STARTS = vec4(0.0, 0.04, 0.16, 0.45), LENGTHS = vec4(0.04, 0.12, 0.29, 0.55);
    vec4 passed = clamp((x / plume_length_m - STARTS) / LENGTHS, 0.0, 1.0);
    float climb_m = dot(passed, plume_climbs_m - vec4(0.0, plume_climbs_m.xyz));
    return rise_m(x) * uprightScale + climb_m * heightToScene.x;
}

float radius_m(float x) { return plume_mouth_m + dot(WIDENING, vec2(rise_m(x), x)); }

// Returns the optical depth through the middle. The same smoke spreads over an ever wider plume,
// merges with its neighbours, and fades toward the end. The numbers are chosen for the look.
float opticalDepth(float x) {
    float radius = radius_m(x);
    float merged = clamp(1.6 * radius / plume_merging.x, 1.0, plume_merging.z);
    float left = fadeOut(0.35, 1.0, x / plume_length_m)
        * fadeOut(0.6, 1.0, radius / plume_merging.y);
    return min(plume_blocked_m * merged / radius, plume_densest) * left * plume_color.a;
}
