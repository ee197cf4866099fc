// This file gives the foam and the moving edge of realistic water. The numbers set the look.
#include "water/waves.glsl"

const vec3 FOAM_COLOR = vec3(0.82, 0.86, 0.88);

// Returns the foam's cover: ragged bands that run up the shore, and whitecaps on high crests.
// Where the swell is too small to show, `swellShown` is 0 and whitecaps become a fine speckle.
float foam(Waves waves, float crest, float swellShown, float shore_m, float pixel_m) {
    float surf_m = 0.5 + 6.0 * feature_height_m + 0.6 * feature_flow_m_s;
    float inSurf = max(1.0 - shore_m / surf_m, 0.0), amount = 0.0;
    if (inSurf > 0.0) {
        float phase = 2.0 * shore_m / surf_m + cycle(0.5 / feature_period_s) + 0.08 * waves.grain;
        float vigour = min(0.5 + 5.0 * feature_height_m + feature_flow_m_s, 1.1);
        amount = sqrt(inSurf) * (0.55 + 0.4 * phasor(phase).x) * vigour;
    }
    amount = max(amount, swellShown * clamp(0.55 + 0.9 * (crest - feature_breaking), 0.0, 0.9));
    float lace = smoothstep(0.0, 0.5, amount - 0.25 - 0.45 * abs(waves.grain));
    float speckle = (1.0 - swellShown) * feature_whitecaps * max(1.0 + 2.0 * waves.grain, 0.0);
    return (lace * min(surf_m / pixel_m, 1.0) + speckle) * feature_foam;
}

// Returns the water's alpha at its edge, which runs up and down a beach.
float swashAlpha(float crest, float swellShown, float deep_m) {
    const float SWASH_PER_WAVE_HEIGHT = 0.08;
    float ebb = 1.0 - phasor(cycle(0.5 / feature_period_s) + 0.04 * crest).x;
    float swash_m = SWASH_PER_WAVE_HEIGHT * feature_height_m * swellShown;
    swash_m = swash_m * (1.0 - feature_has_no_bed) * ebb;
    return swash_m > 0.0 ? smoothstep(-0.03, 0.02, deep_m - swash_m) : 1.0;
}
