// This file moves and shapes a snowflake, for drops.vert. The numbers set the look.

const float LIFE_S = 4.0;
const float NEAR_SHELLS = 2.0;
const float NEAR_SHARE_ALOFT = 0.6;

float fall_m_s(float strength) { return SNOW_FALL_M_S - feature_updraught_m_s; }

// Returns the share of the flakes that the user keeps in a shell.
float shareOfShell(float shell) {
    return shell < NEAR_SHELLS ? feature_flake_layers.x : feature_flake_layers.y;
}

// Returns the offset by eddies that the wind carries, so that neighbouring flakes swirl together,
// and by the flake's own flutter.
vec3 swirl_m(vec3 seed, float age) {
    const vec3 TURNS_IN_A_LIFE = vec3(1.1, 0.8, 1.4);
    const float FLUTTER_M = 0.025, FLUTTERS_IN_A_LIFE = 5.0;
    vec3 turns = TAU * (3.0 * seed.yzx + 2.0 * seed.zxy + age * TURNS_IN_A_LIFE);
    float eddies_m = 0.1 + 0.04 * length(feature_wind_m_s) * (1.0 + 3.0 * feature_gustiness);
    float flutter = TAU * (977.0 * seed.x + age * FLUTTERS_IN_A_LIFE);
    vec3 fluttered = FLUTTER_M * vec3(cos(flutter), sin(flutter), 0.0);
    return (sin(turns) * eddies_m * vec3(1.0, 1.0, 0.7) + fluttered) * feature_swirl;
}

vec3 flakeLight() {
    const float DUSK_GAIN = 1.7;  // In a dim light, they would vanish against the snow.
    vec3 light = mix(diffuseDaylight(), levelLight(), 0.5) * (0.8 + 0.2 * seenDaylight());
    return light * mix(DUSK_GAIN, 1.0, min(levelLight().g, 1.0));
}

#ifndef VEILS
flat out vec4 flakeShape;  // These are its turn's cosine and sine, its narrowing, and its softness.
flat out float flakeSmear;  // Its motion spreads it over this share of the sprite.

void drawCorner(Drop flake, int corner) {
    const float LEAST_RADIUS_M = 0.003, EXTRA_RADIUS_M = 0.009;
    const float SMEAR_S = 0.022, CALM_M_S = 5.0, GALE_M_S = 16.0;
    const float LONGEST_PX = 70.0, LONGEST_ALOFT_PX = 16.0;
    const float FOCUS_M = 1.2, DEFOCUS_PX = 7.0;
    const vec2 TURNS_IN_A_LIFE = vec2(3.0, 7.0);  // It spins, and it tumbles over.
    float radius_m = LEAST_RADIUS_M + EXTRA_RADIUS_M * flake.size * flake.size;
    float least_px = 0.9 + 1.4 * flake.size * flake.size / (1.0 + 0.4 * flake.shell);
    radius_m *= 1.0 - 0.5 * flake.aloft;
    float sharp_px = max(radius_m * flake.unitsPerMetre / pixelSize(dropDepth), least_px);
    // The nearest flakes are out of focus.
    float defocus_px = DEFOCUS_PX * max(FOCUS_M * flake.unitsPerMetre / dropDepth - 1.0, 0.0);
    float radius_px = sharp_px + min(defocus_px, sharp_px);

    // In a strong wind they smear, and are the fainter for it.
    float smear_s = SMEAR_S * smoothstep(CALM_M_S, GALE_M_S, length(feature_wind_m_s));
    smear_s *= 0.4 + 1.2 * fract(17.0 * flake.size);
    smear_s = min(smear_s, 0.3 * dropDepth / length(flake.velocity));
    vec4 tail = clipPosition(flake.position - flake.velocity * smear_s);
    vec2 smear = clipToPixel(tail) - clipToPixel(flake.head) + vec2(0.0, 1e-3);
    vec2 along = normalize(smear), across = vec2(-along.y, along.x);
    float longest_px = mix(LONGEST_PX, LONGEST_ALOFT_PX, flake.aloft) * (0.5 + flake.size);
    float stretch = max(0.5 * min(length(smear), longest_px) / radius_px, 1.0);
    sprite = triangleCorner(corner);
    vec2 offset = sprite.x * stretch * along + sprite.y * across;
    gl_Position = offsetByPixels(flake.head, radius_px * offset);

    float rate = 2.0 * fract(31.0 * flake.size) - 1.0;
    vec2 angles = TAU * (53.0 * flake.size + flake.age * TURNS_IN_A_LIFE * rate);
    float faceOn = abs(cos(angles.y)), shaped = smoothstep(1.2, 3.0, sharp_px) / stretch;
    float softness = max(1.0 - sharp_px / radius_px, min(1.3 / radius_px, 0.65));
    flakeShape = vec4(cos(angles.x), sin(angles.x), mix(1.0, 0.4 + 0.6 * faceOn, shaped), softness);
    flakeSmear = min(1.2 * (1.0 - shaped), 1.0);
    float alpha = flake.alpha * (0.7 + 0.3 * faceOn) * sharp_px / radius_px;
    alpha /= (1.0 + 0.12 * flake.shell) * pow(stretch, 0.55);
    dropColor = vec4(flakeLight(), 1.0) * min(1.1 * alpha, 1.0);
}
#endif
