// This part of burning.vert places flames and embers on a piece of the fire's front. Times and
// speeds grow with the root of the flame's length, as under gravity they must. The factors are
// chosen for the look.
#include "lib/features.glsl"
#include "lib/fade.glsl"

const float GRAVITY = 9.81;

// Steps of the golden ratio fill the piece evenly, however many are drawn.
vec3 pointOnFront(float index, vec2 random) {
    const float GOLDEN_STEP = 0.618034, JITTER = 0.08;
    const float FRONT_DEPTH = 0.45;  // It is a share of the flame's length.
    vec3 point = feature_start + feature_along * fract(GOLDEN_STEP * index + JITTER * random.x);
    vec2 across = normalize(vec2(-feature_along.y, feature_along.x));
    vec2 aside = across * (random.y - 0.5) * FRONT_DEPTH * feature_flame_m
        * feature_units_per_metre;
    return vec3(anchorFromEye(feature_anchor) + point.xy + aside, heightFromEye(point.z));
}

// Returns the vector from a flame's foot to its tip. The wind tilts small flames the most.
vec3 flameAxis(vec2 random) {
    const float WIND_TILT = 0.5, RANDOM_TILT = 0.25;
    vec2 lean = WIND_TILT * feature_wind / feature_units_per_metre;
    lean *= inversesqrt(GRAVITY * feature_flame_m);
    vec3 direction = normalize(vec3(lean + RANDOM_TILT * (random - 0.5), 1.0));
    return direction * vec3(vec2(feature_units_per_metre), heightToScene.x) * feature_flame_m;
}

void drawFlame(float index) {
    const float DOT_PX = 4.0, DETAILED_PX = 12.0;
    float life_s = 0.45 + 0.33 * sqrt(feature_flame_m);
    ivec3 key = ivec3(int(index), int(instance.x), 0);
    Life life = lifeAt(life_s, random4(key).x);
    vec4 random = random4(key + ivec3(0, 0, 1 + int(life.number)));
    vec3 foot = pointOnFront(index, random.xy);
    float pixel = pixelSize(dot(foot, viewForward()));
    if (pixel <= 0.0)
        return;
    float size = feature_flame_m * feature_units_per_metre;
    vec3 axis = flameAxis(random.zx);
    float stretch = (1.1 + 0.9 * random.z * random.z) * (0.8 + 0.35 * life.age);
    vec3 middle = foot + axis * (0.5 * stretch + 0.1 * life.age);
    float detail = smoothstep(DOT_PX, DETAILED_PX, size / pixel);
    particle = vec4(biasedDepth(middle, 0.3 * size), 0.25 * size + 2.0 * pixel, FLAMES, detail);
    tint = vec4(smoothstep(0.0, 0.2, life.age) * fadeOut(0.55, 1.0, life.age));
    seed = vec3(random.x, random.y + 0.5 * life.age, random.w + 0.12 * life.age);

    vec2 upward_px = toScreenAxes(axis).xy * 0.62 * stretch / pixel;
    float halfWidth_px = max(0.4 * size * (0.7 + 0.5 * random.w) / pixel, 0.4 * LEAST_PIXELS);
    float halfLength_px = max(length(upward_px), 1.2 * halfWidth_px);
    vec2 along = normalize(upward_px + vec2(1e-4, 0.02 * halfWidth_px));
    vec2 offset = sprite.x * halfWidth_px * vec2(along.y, -along.x)
        + sprite.y * halfLength_px * along;
    gl_Position = offsetByPixels(clipPosition(middle), offset);
}

vec3 emberPosition(vec3 foot, vec4 random, float age_s) {
    const float DRAG_PER_S = 0.7;
    float updraft_m_s = sqrt(GRAVITY * feature_flame_m) * (0.25 + 0.6 * random.z);
    vec2 moved = dragDisplacement(DRAG_PER_S, age_s);
    vec3 metres = vec3(0.0, 0.0, 0.3 * feature_flame_m + updraft_m_s * (moved.x + 0.3 * moved.y));
    metres += wander(TAU * random.wxy + 2.5 * age_s) * 0.12 * updraft_m_s * age_s;
    vec2 blown = DRAG_PER_S * feature_wind * moved.y;
    return foot + vec3(metres.xy * feature_units_per_metre + blown, metres.z * heightToScene.x);
}

void drawEmber(float index) {
    const float EXPOSURE_S = 0.05, RADIUS_PX = 1.3, LONGEST_TRAIL_PX = 12.0;
    const int EMBER_KEYS = 100;  // It keeps their random numbers apart from the flames'.
    float life_s = 1.2 + 0.6 * sqrt(feature_flame_m);
    ivec3 key = ivec3(int(index), int(instance.x), EMBER_KEYS);
    Life life = lifeAt(life_s, random4(key).x);
    vec4 random = random4(key + ivec3(0, 0, 1 + int(life.number)));
    vec3 foot = pointOnFront(index, random.xy);
    vec3 position = emberPosition(foot, random, life.age * life_s);
    vec4 head = clipPosition(position);
    vec4 tail = clipPosition(emberPosition(foot, random, life.age * life_s - EXPOSURE_S));
    if (min(head.w, tail.w) <= 0.0)
        return;
    particle = vec4(biasedDepth(position, 0.0), 1e-3, EMBERS, 0.0);
    vec3 color = vec3(2.5, mix(1.1, 0.2, life.age), 0.08);  // It cools from yellow to red.
    tint = vec4(color, 1.0) * fadeOut(0.4, 1.0, life.age) * (0.4 + 0.6 * random.w);
    vec2 trail = clipToPixel(head) - clipToPixel(tail) + vec2(0.0, 1e-3), along = normalize(trail);
    float halfLength_px = RADIUS_PX + min(0.5 * length(trail), LONGEST_TRAIL_PX);
    vec2 offset = sprite.x * RADIUS_PX * vec2(along.y, -along.x) + sprite.y * halfLength_px * along;
    gl_Position = offsetByPixels(head, offset);
}
