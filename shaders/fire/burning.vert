// Flames, embers and smoke in one pass, so that they can be sorted among each other.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "lib/features.glsl"
#include "lib/eye_weather.glsl"
#include "lib/fade.glsl"

in vec4 vertexPosition;  // x is the corner, and w the particle's place in its batch
in vec4 instance;        // see _Burning in effects/fire/passes.py

out vec2 sprite;
flat out vec4 tint;
flat out vec4 particle;  // its depth, its softness, its kind, and a flame's detail or the fire's light on smoke
flat out vec3 seed;
flat out vec3 sun;

const float GRAVITY = 9.81;

// Golden-ratio steps fill the piece evenly, however many are drawn.
vec3 onFront(float index, vec2 luck) {
    vec3 point = feature_start + feature_along * fract(0.618034 * index + 0.08 * luck.x);
    vec2 aside = normalize(vec2(-feature_along.y, feature_along.x)) * (luck.y - 0.5) * 0.45 * feature_flame_m * feature_units_per_metre;
    return vec3(anchorFromEye(feature_anchor) + point.xy + aside, heightFromEye(point.z));
}

void flame(float index) {
    // Large flames flicker slowly.
    float life_s = 0.45 + 0.33 * sqrt(feature_flame_m);
    ivec3 key = ivec3(int(index), int(instance.x), 0);
    Life life = lifeAt(life_s, random4(key).x);
    vec4 luck = random4(key + ivec3(0, 0, 1 + int(life.number)));
    vec3 foot = onFront(index, luck.xy);
    float pixel = pixelSize(dot(foot, viewForward())), length_ = feature_flame_m * feature_units_per_metre;
    if (pixel <= 0.0)
        return;
    // The wind tilts them, the more the smaller they are.
    vec2 lean = 0.5 * feature_wind / feature_units_per_metre * inversesqrt(GRAVITY * feature_flame_m);
    vec3 axis = normalize(vec3(lean + 0.25 * (luck.zx - 0.5), 1.0)) * vec3(vec2(feature_units_per_metre), heightToScene.x) * feature_flame_m;
    float tall = (1.1 + 0.9 * luck.z * luck.z) * (0.8 + 0.35 * life.age);
    vec3 middle = foot + axis * (0.5 * tall + 0.1 * life.age);
    vec2 upward = toScreenAxes(axis).xy * 0.62 * tall / pixel;
    float halfWidth = max(0.4 * length_ * (0.7 + 0.5 * luck.w) / pixel, 0.4 * LEAST_PIXELS);
    vec2 along = normalize(upward + vec2(1e-4, 0.02 * halfWidth));
    float depth = biasedDepth(middle, 0.3 * length_);
    particle = vec4(depth, 0.25 * length_ + 2.0 * pixel, FLAMES, smoothstep(4.0, 12.0, length_ / pixel));
    tint = vec4(smoothstep(0.0, 0.2, life.age) * fadeOut(0.55, 1.0, life.age));
    seed = vec3(luck.x, luck.y + 0.5 * life.age, luck.w + 0.12 * life.age);
    gl_Position = offsetByPixels(clipPosition(middle), sprite.x * halfWidth * vec2(along.y, -along.x) + sprite.y * max(length(upward), 1.2 * halfWidth) * along);
}

vec3 emberAt(vec3 foot, vec4 luck, float age_s) {
    float updraft = sqrt(GRAVITY * feature_flame_m) * (0.25 + 0.6 * luck.z);
    vec2 moved = dragDisplacement(0.7, age_s);
    vec3 metres = vec3(0.0, 0.0, 0.3 * feature_flame_m + updraft * (moved.x + 0.3 * moved.y)) + wander(TAU * luck.wxy + 2.5 * age_s) * 0.12 * updraft * age_s;
    return foot + vec3(metres.xy * feature_units_per_metre + 0.7 * feature_wind * moved.y, metres.z * heightToScene.x);
}

void ember(float index) {
    float life_s = 1.2 + 0.6 * sqrt(feature_flame_m);
    ivec3 key = ivec3(int(index), int(instance.x), 100);
    Life life = lifeAt(life_s, random4(key).x);
    vec4 luck = random4(key + ivec3(0, 0, 1 + int(life.number)));
    vec3 foot = onFront(index, luck.xy), position = emberAt(foot, luck, life.age * life_s);
    vec4 head = clipPosition(position), tail = clipPosition(emberAt(foot, luck, life.age * life_s - 0.05));
    if (min(head.w, tail.w) <= 0.0)
        return;
    vec2 trail = clipToPixel(head) - clipToPixel(tail) + vec2(0.0, 1e-3), along = normalize(trail);
    particle = vec4(biasedDepth(position, 0.0), 1e-3, EMBERS, 0.0);
    tint = vec4(vec3(2.5, mix(1.1, 0.2, life.age), 0.08), 1.0) * fadeOut(0.4, 1.0, life.age) * (0.4 + 0.6 * luck.w);
    gl_Position = offsetByPixels(head, sprite.x * 1.3 * vec2(along.y, -along.x) + sprite.y * (1.3 + min(0.5 * length(trail), 12.0)) * along);
}

#ifdef PLUME_TEXELS
#include "fire/plume.glsl"

const float PUFFS_IN_A_CYCLE = 131072.0;

// Puffs leave at even intervals and move with the wind. In each octave of the plume, every other
// one fades out, so that their number follows the plume's width.
void smoke(float rank) {
    float spacing_m = plume_length_m / (BATCH * (exp2(OCTAVES) - 1.0)), count = abs(instance.z);
    float span = BATCH * exp2(instance.y), stride = span / count;
    if (rank >= count)
        return;
    float travelled = PUFFS_IN_A_CYCLE * cycle(plume_wind_m_s / spacing_m / PUFFS_IN_A_CYCLE), first = span - BATCH;
    vec3 foot = plumeFoot();
    vec2 ends = vec2(first, first + span) * spacing_m;
    vec3 near = foot + vec3(plume_heading * ends.x, height_m(ends.x) * heightToScene.x), far = foot + vec3(plume_heading * ends.y, height_m(ends.y) * heightToScene.x);
    bool recedes = dot(far - near, isPerspective() ? near + far : viewForward()) > 0.0;
    float number = floor((travelled - first) / stride) - (recedes ? count - 1.0 - rank : rank);
    float passed = travelled - number * stride, through = (passed - first) / span, x = passed * spacing_m;
    vec4 luck = random4(ivec3(int(mod(number * stride, PUFFS_IN_A_CYCLE)), int(instance.x), 7));

    float unitsPerMetre = length(plume_heading), radius = radius_m(x);
    vec3 stray = (luck.xyz - 0.5) * radius;
    vec3 position = foot + vec3(plume_heading * x + stray.xy * unitsPerMetre, (height_m(x) + stray.z * min(rise_m(x) / radius, 1.0)) * heightToScene.x);
    float size = radius * (0.85 + 0.45 * luck.w) * unitsPerMetre, depth = dot(position, viewForward());
    if (isPerspective() && depth < 0.2 * size)
        return;
    // Each stands for its share of the smoke between it and the next.
    float share = instance.z < 0.0 ? 1.0 : mod(number, 2.0) > 0.5 ? 1.0 - through : 1.0 + through;
    float alpha = 1.0 - exp(-opticalDepth(x) * min(stride * spacing_m / radius, 1.0) * share);
    alpha *= min(share * 3.0, 1.0) * smoothstep(1.0, 1.12, radius / plume_mouth_m) * smoothstep(0.0, 1.0, (rise_m(x) + 0.3 * x) / (1.5 * plume_mouth_m)) * (isPerspective() ? smoothstep(0.2, 1.0, depth / size) : 1.0);
    float thick = 1.0 - exp(-0.15 * opticalDepth(x));
    // Thick smoke shades its own underside; thin smoke takes on the sky's blue.
    float sunny = 1.0 + thick * (0.9 * dot(luck.xyz - 0.5, toSun) - 0.3 * fadeOut(0.0, 8.0 * plume_flame_m, rise_m(x)) - 0.15);
    tint = vec4(mix(mix(plume_color.rgb, horizon * 0.8, 0.22), plume_color.rgb, thick) * sunny * (1.0 - 0.8 * weatherAtEye().gloom), alpha);
    particle = vec4(biasedDepth(position, size), size, 2.0, exp(-rise_m(x) / (0.8 * plume_flame_m)) * min(2.0 * plume_flame_m / plume_mouth_m, 1.0));
    seed = vec3(luck.yz + luck.wx, luck.x + 0.1 * log2(passed + 1.0));
    sun = toScreenAxes(toSun);
    gl_Position = offsetByPixels(clipPosition(position), sprite * size / pixelSize(depth));
}
#endif

void main() {
    gl_Position = CULLED_VERTEX;
    sprite = spriteCorner(int(vertexPosition.x));
    if (instance.w <= EMBERS) {
        float index = instance.y + vertexPosition.w;
        if (index >= instance.z)
            return;
        loadFeature(int(instance.x));
        if (instance.w == FLAMES)
            flame(index);
        else
            ember(index);
    }
#ifdef PLUME_TEXELS
    else {
        loadPlume(int(instance.x));
        smoke(vertexPosition.w);
    }
#endif
}
