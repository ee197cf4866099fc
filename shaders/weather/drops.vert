// This pass draws raindrops, or snowflakes with SNOW, as one triangle each. Each takes the weather
// at its home, and falls through that once in each life. Numbers with no source set the look.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "lib/pixel.glsl"
#include "lib/terrain.glsl"
#include "weather/lattice.glsl"

in vec4 vertexPosition;  // It holds three random numbers, and 3 * shell + corner.

uniform float fastest;  // This is the greatest speed of a drop or flake, in scene units a second.

out vec2 sprite;
flat out float dropDepth;
flat out vec4 dropColor;

const float TRUE_SPEED_SHELLS = 2.0;
const float NEAREST_M = 0.2;

struct Drop {
    vec3 position;
    vec3 velocity;
    vec4 head;  // This is the position in clip space.
    float shell;
    float strength;
    float size;  // It is random, from 0 to 1.
    float age;
    float alpha;
    float unitsPerMetre;
    float aloft;  // See eyeAloft().
};

#ifdef SNOW
#include "weather/flake.glsl"
#else
#include "weather/raindrop.glsl"
#endif
#ifdef VEILS
#include "weather/veil.glsl"
#endif

// Returns 0 for an eye near the ground, and 1 for one so high that it looks at a landscape.
// There, drops are drawn finer, and fewer of them pass close by.
float eyeAloft() {
    const float LOW_M = 40.0, HIGH_M = 800.0;
    Terrain terrain = terrainAt(vec2(0.0));
    float above_m = heightInMetres(0.0) - (terrain.known ? terrain.height_m : layerHeights_m.x);
    return smoothstep(log2(LOW_M), log2(HIGH_M), log2(max(above_m, 1.0)));
}

// Returns the share of a shell's drops that is drawn. A slow device draws fewer as the eye moves.
float shareDrawn(float shell, float aloft) {
#ifdef VEILS
    return shareOfShell(shell);
#else
    const float WHILE_MOVING = 0.7;
    float near = shell < TRUE_SPEED_SHELLS ? mix(1.0, NEAR_SHARE_ALOFT, aloft) : 1.0;
    return shareOfShell(shell) * near * mix(WHILE_MOVING, 1.0, refinement);
#endif
}

// Gusts rise from 0 to 1 and fall again in each period, as ((1 + sin) / 2) squared.
float gustAt(float phase) {
    float swell = 0.5 + 0.5 * sin(phase);
    return swell * swell;
}

// Returns the integral of gustAt() over the phase.
float gustIntegral(float phase) {
    return 0.375 * phase - 0.5 * cos(phase) - 0.0625 * sin(2.0 * phase);
}

// Returns the drop's alpha, which falls at the ends of its life, and at the top and the edge of the
// weather.
float fadedAlpha(float alpha, vec3 position, float age, float unitsPerMetre) {
    float inside_m = weatherAt(position.xy - anchorFromEye(feature_anchor)).x;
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

    float aloft = eyeAloft();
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
    float falling = min(atHeight(shareFalling, height_m) * sqrt(strength), 1.0);
    if (random.y >= falling * shareDrawn(shell, aloft))
        return;

    mat2 fromMetres = inverse(footprintToMetres());
    float unitsPerMetre = sqrt(abs(determinant(fromMetres)));
    // All drops surge together in a gust.
    float elapsed_s = (life.age - 0.5) * LIFE_S, perSecond = TAU / feature_gust_period_s;
    float phase = TAU * cycle(1.0 / feature_gust_period_s);
    float gusted = gustIntegral(phase) - gustIntegral(phase - perSecond * elapsed_s);
    vec3 wind = vec3(fromMetres * feature_wind_m_s, 0.0);
    vec3 velocity = wind - vec3(0.0, 0.0, fall_m_s(strength) * unitsPerMetre);
    vec3 travel = velocity * elapsed_s + wind * (feature_gustiness * gusted / perSecond);
    travel *= speedUp;
    velocity += wind * (feature_gustiness * gustAt(phase));
#ifdef SNOW
    const float WRAPPING_SHELLS = 3.0, MOMENT = 0.01;
    vec3 swirled = swirl_m(seed, life.age) * unitsPerMetre;
    travel += swirled * speedUp;
    velocity += (swirl_m(seed, life.age + MOMENT) * unitsPerMetre - swirled) / (MOMENT * LIFE_S);
    velocity = velocity * speedUp + 1e-6;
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
    vec2 pixel = clamp(clipToPixel(head) * pixelRatio, vec2(0.0), screenSize - 1.0);
#ifndef VEILS
    // A drop is so small that one test does for all of it.
    if (dropDepth > sceneDepthAt(ivec2(pixel)))
        return;
#endif
    alpha *= sqrt(max(1.0 - fogInFrontOf(pixel, dropDepth).a, 0.0));
    Drop drop = Drop(
        position, velocity, head, shell, strength, random.z, life.age, alpha, unitsPerMetre, aloft);
    drawCorner(drop, corner);
}
