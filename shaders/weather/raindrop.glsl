// This file moves and shapes a raindrop, for drops.vert. Numbers with no source set the look.

#ifdef VEILS
const float LIFE_S = 3.0;
#else
const float LIFE_S = 0.5;
#endif
const float NEAR_SHARE_ALOFT = 0.5;
// By Marshall and Palmer, a drop's size grows with this power of the rate (see
// physics/precipitation.py). Its speed grows with two thirds of that power.
const float SIZE_POWER = 0.21, SPEED_POWER = 0.14;

float fall_m_s(float strength) { return feature_drop_m_s * pow(strength, SPEED_POWER); }

float shareOfShell(float shell) { return 1.0; }

#ifndef VEILS
void drawCorner(Drop drop, int corner) {
    const float EXPOSURE_S = 0.04;  // Motion blurs over this time.
    const float NEAR_SHORTEST_PX = 16.0, FAR_SHORTEST_PX = 8.0;
    const float LENGTH_ALOFT = 0.55, LONGEST_ALOFT_PX = 22.0, WIDTH_ALOFT = 0.75;
    float pixel = pixelSize(dropDepth), speed = length(drop.velocity);
    float drop_mm = feature_drop_mm * pow(drop.strength, SIZE_POWER);
    float shortest_px = mix(NEAR_SHORTEST_PX, FAR_SHORTEST_PX, smoothstep(2.0, 4.0, drop.shell));
    float shortest = shortest_px * (1.0 + drop.size) * pixel;
    float streak = min(max(speed * EXPOSURE_S, shortest), 0.5 * dropDepth);
    streak = mix(streak, min(LENGTH_ALOFT * streak, LONGEST_ALOFT_PX * pixel), drop.aloft);
    sprite = vec2(corner == 0 ? -1.0 : corner == 1 ? 1.0 : 0.0, corner == 2 ? 1.0 : 0.0);
    float halfWidth_px = max(0.001 * drop_mm * drop.unitsPerMetre / pixel, 0.9 + 0.2 * drop_mm);
    halfWidth_px *= mix(1.0, WIDTH_ALOFT, drop.aloft);
    vec4 tail = clipPosition(drop.position - drop.velocity / speed * streak);
    gl_Position = streakCorner(drop.head, tail, halfWidth_px, sprite);
    float farDimming = 1.0 + 0.2 * drop.shell + 0.05 * drop.shell * drop.shell;
    float alpha = drop.alpha * (0.2 + 0.4 * drop.size * drop.size) / farDimming;
    // The same drops crowd into a small picture, so each is fainter there.
    alpha *= clamp(logicalScreenSize.y / 720.0, 0.65, 1.0);
    dropColor = vec4(fallingLight(), 1.0) * alpha;
}
#endif
