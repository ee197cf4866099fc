// This pass draws raindrops, or snowflakes with SNOW, as one triangle each. Each takes the weather
// at its home, and falls through that once in each life. Numbers with no source set the look.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "weather/lattice.glsl"

in vec4 vertexPosition;  // It holds three random numbers, and 3 * shell + corner.

uniform float fastest;  // This is the greatest speed of a drop or flake, in scene units a second.

out vec2 sprite;
flat out float dropDepth;
flat out vec4 dropColor;

const float EXPOSURE_S = 0.04;  // Motion blurs over this time.
const float TRUE_SPEED_SHELLS = 2.0;
const float NEAREST_M = 0.2;

struct Drop {
    vec3 position;
    vec3 velocity;
    vec4 head;  // This is the position in clip space.
    float shell;
    float strength;
    float size;  // It is random, from 0 to 1.
    float alpha;
    float unitsPerMetre;
};

#ifdef SNOW
const float LIFE_S = 4.0;
const float WRAPPING_SHELLS = 3.0;

float fall_m_s(float strength) { return SNOW_FALL_M_S; }

// Returns the offset by eddies that the wind carries, so that neighbouring flakes swirl together.
vec3 swirl_m(vec3 seed, float age) {
    const vec3 TURNS_IN_A_LIFE = vec3(1.1, 0.8, 1.4);
    vec3 turns = TAU * (3.0 * seed.yzx + 2.0 * seed.zxy + age * TURNS_IN_A_LIFE);
    float eddies_m = 0.1 + 0.035 * length(feature_wind_m_s) * (1.0 + 3.0 * feature_gustiness);
    return sin(turns) * eddies_m * vec3(1.0, 1.0, 0.7);
}

void drawCorner(Drop flake, int corner) {
    const float LEAST_RADIUS_M = 0.003, EXTRA_RADIUS_M = 0.007;
    float radius_m = LEAST_RADIUS_M + EXTRA_RADIUS_M * flake.size;
    float least_px = 1.0 + 1.3 * flake.size * flake.size / (1.0 + 0.4 * flake.shell);
    float radius_px = max(radius_m * flake.unitsPerMetre / pixelSize(dropDepth), least_px);
    // In a strong wind, near flakes smear.
    float smear_s = min(0.15 * EXPOSURE_S, 0.3 * dropDepth / length(flake.velocity));
    vec4 tail = clipPosition(flake.position - flake.velocity * smear_s);
    vec2 smear = clipToPixel(tail) - clipToPixel(flake.head) + vec2(0.0, 1e-3);
    vec2 along = normalize(smear), across = vec2(-along.y, along.x);
    float stretch = 1.0 + 0.5 * length(smear) / radius_px;
    sprite = triangleCorner(corner);
    vec2 offset = sprite.x * stretch * along + sprite.y * across;
    gl_Position = offsetByPixels(flake.head, radius_px * offset);
    vec4 color = vec4(vec3(0.6 + 0.4 * sqrt(daylight())), 1.0);
    dropColor = color * flake.alpha * 0.95 / (1.0 + 0.12 * flake.shell) / sqrt(sqrt(stretch));
}
#else
const float LIFE_S = 0.5;
// By Marshall and Palmer, a drop's size grows with this power of the rate (see
// physics/precipitation.py). Its speed grows with two thirds of that power.
const float SIZE_POWER = 0.21, SPEED_POWER = 0.14;

float fall_m_s(float strength) { return feature_drop_m_s * pow(strength, SPEED_POWER); }

void drawCorner(Drop drop, int corner) {
    const vec3 RAIN_COLOR = vec3(0.78, 0.84, 0.92);
    const float SHORTEST_PX = 9.0;
    float pixel = pixelSize(dropDepth), speed = length(drop.velocity);
    float drop_mm = feature_drop_mm * pow(drop.strength, SIZE_POWER);
    float shortest = (SHORTEST_PX + SHORTEST_PX * drop.size) * pixel;
    float streak = min(max(speed * EXPOSURE_S, shortest), 0.5 * dropDepth);
    sprite = vec2(corner == 0 ? -1.0 : corner == 1 ? 1.0 : 0.0, corner == 2 ? 1.0 : 0.0);
    float halfWidth_px = max(0.001 * drop_mm * drop.unitsPerMetre / pixel, 0.8 + 0.2 * drop_mm);
    vec4 tail = clipPosition(drop.position - drop.velocity / speed * streak);
    gl_Position = streakCorner(drop.head, tail, halfWidth_px, sprite);
    vec4 color = vec4(RAIN_COLOR * (0.2 + 0.8 * sqrt(daylight())), 1.0);
    float farDimming = 1.0 + 0.3 * drop.shell + 0.05 * drop.shell * drop.shell;
    dropColor = color * drop.alpha * (0.25 + 0.4 * drop.size) / farDimming;
}
#endif

// Returns the strength of the gusts at a time, from 0 to 1.
float gustAt(float time_s) {
    const float SLOW_S = 8.0, QUICK_S = 3.2;
    return max(0.6 * sin(TAU * time_s / SLOW_S) + 0.4 * sin(TAU * time_s / QUICK_S), 0.0);
}

// Returns the drop's alpha, which falls at the ends of its life, and at the top and the edge of the
// weather.
float fadedAlpha(float alpha, vec3 position, float age, float unitsPerMetre) {
    float inside_m = footprintAt(position.xy - anchorFromEye(feature_anchor)).x;
    float height = (heightInMetres(position.z) - feature_heights_m.x) / feature_top_m;
    float distance_m = length(position) / unitsPerMetre;
    float inset_m = min(0.3 * feature_cloud_edge_m, 0.1 * distance_m);
    float edge = smoothstep(0.0, min(feature_edge_m, 0.05 * distance_m), inside_m - inset_m);
    alpha = alpha * fadeOut(0.35, 0.5, abs(age - 0.5)) * fadeOut(0.85, 1.0, height);
    return alpha * edge * feature_color.a;
}

void main() {
    gl_Position = CULLED_VERTEX;
    float shell = floor((vertexPosition.w + 0.5) / 3.0);
    int corner = int(vertexPosition.w - 3.0 * shell);
    float lattice = smallestLattice * exp2(2.0 * shell);
    if (!reachesLayer(lattice))
        return;
    vec3 random = fract(vertexPosition.yzx * vec3(511.0, 733.0, 617.0));

    Life life = lifeAt(LIFE_S, random.x);
    vec3 seed = fract(vertexPosition.xyz + life.number * random.zxy);  // Each life has a new home.
    float alpha, strength;
    vec3 home = homeFromEye(seed, lattice, alpha);
    // A shell leaves its middle to the smaller ones.
    alpha *= shell == 0.0 ? 1.0 : smoothstep(0.12, 0.25, length(home) / lattice);
    // Far away, one drop stands for many, and moves fast enough for its motion to show.
    float speedUp = exp2(1.5 * max(shell + 1.0 - TRUE_SPEED_SHELLS, 0.0));
    if (alpha <= 0.0 || !sphereInView(home, 0.5 * LIFE_S * speedUp * fastest)
        || !loadFeatureAt(home.xy, fract(97.0 * random.y), strength))
        return;
    float height_m = heightInMetres(home.z) - feature_heights_m.x;
    if (random.y >= atHeight(shareFalling, height_m) * sqrt(strength))
        return;

    mat2 fromMetres = inverse(footprintToMetres());
    float unitsPerMetre = sqrt(abs(determinant(fromMetres)));
    // A drop keeps the gust that it was born in.
    float gust = gustAt((life.number - random.x) * LIFE_S);
    vec2 wind = fromMetres * feature_wind_m_s * (1.0 + feature_gustiness * gust);
    vec3 velocity = vec3(wind, -fall_m_s(strength) * unitsPerMetre);
    vec3 travel = velocity * ((life.age - 0.5) * LIFE_S * speedUp);
#ifdef SNOW
    travel += swirl_m(seed, life.age) * unitsPerMetre * speedUp;
    if (shell < WRAPPING_SHELLS) {  // A gale would blow it out of its lattice, so it wraps round.
        float edgeFade;
        travel = homeFromEye(fract(seed + travel / lattice), lattice, edgeFade) - home;
        alpha = min(alpha + 0.5, 1.0) * edgeFade;
    }
#endif
    vec3 position = home + travel;
    dropDepth = dot(position, viewForward());
    alpha = fadedAlpha(alpha, position, life.age, unitsPerMetre);
    if (alpha <= 0.0 || dropDepth < NEAREST_M * unitsPerMetre)
        return;

    vec4 head = clipPosition(position);
    alpha *= sqrt(max(1.0 - fogInFrontOf(clipToPixel(head) * pixelRatio, dropDepth).a, 0.0));
    Drop drop = Drop(position, velocity, head, shell, strength, random.z, alpha, unitsPerMetre);
    drawCorner(drop, corner);
}
