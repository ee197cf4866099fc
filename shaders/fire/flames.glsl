// This part of burning.vert places flames and embers on a piece of the fire's front. Times and
// speeds grow with the root of the flame's length, as under gravity they must. The factors are
// chosen for the look.
#include "lib/features.glsl"
#include "lib/fade.glsl"
#include "lib/flame.glsl"

const float GRAVITY = 9.81;

vec3 toScene(vec3 metres) { return metres * vec3(vec2(feature_units_per_metre), uprightScale); }

// Steps of the golden ratio fill the piece evenly, however many are drawn.
vec3 pointOnFront(float index, vec2 random) {
    const float GOLDEN_STEP = 0.618034, JITTER = 0.08;
    const float FRONT_DEPTH = 0.5;  // It is a share of the flame's length.
    vec3 point = feature_start + feature_along * fract(GOLDEN_STEP * index + JITTER * random.x);
    vec2 across = normalize(vec2(-feature_along.y, feature_along.x));
    vec2 aside = across * (random.y - 0.5) * FRONT_DEPTH * feature_flame_m
        * feature_units_per_metre;
    return vec3(anchorFromEye(feature_anchor) + point.xy + aside, heightFromEye(point.z));
}

// Returns the direction from a flame's foot to its tip. The wind tilts small flames the most.
vec3 flameAxis(vec2 random) {
    const float WIND_TILT = 0.6, RANDOM_TILT = 0.18;
    vec2 lean = WIND_TILT * feature_wind / feature_units_per_metre;
    lean *= inversesqrt(GRAVITY * feature_flame_m);
    return normalize(vec3(lean + RANDOM_TILT * (random - 0.5), 1.0));
}

// Returns how strongly a flame's own stretch of the front burns now, about 1. Clumps that are a
// flame or two wide flare up and die down.
float flaring(float index) {
    const float GOLDEN_STEP = 0.618034, FLARE_LIVES = 7.0;
    float clump = floor(fract(GOLDEN_STEP * index) * 3.0);
    vec4 random = random4(ivec3(int(clump), int(instance.x), 50));
    float now = cycle(1.0 / (FLARE_LIVES * sqrt(feature_flame_m) * (0.6 + random.y)));
    return 1.0 + feature_clumping * 0.3 * sin(TAU * (now + random.x));
}

// `count` flames share the piece. Its fraction lets the last one grow as the eye comes nearer.
void drawFlame(float index, float count) {
    const float DOT_PX = 2.5, DETAILED_PX = 8.0;
    const float SPRITE_LENGTHS = 2.0, SUNK_SHARE = 0.07;
    const float STRAY_SHARE = 0.08, STRAY_DEPTHS = 5.0;
    float life_s = 0.55 + 0.5 * sqrt(feature_flame_m);
    ivec3 key = ivec3(int(index), int(instance.x), 0);
    Life life = lifeAt(life_s, random4(ivec3(0, key.yz)).x + 0.41421 * index);
    vec4 random = random4(key + ivec3(0, 0, 1 + int(life.number)));
    vec3 foot = pointOnFront(index, random.xy);
    float pixel = pixelSize(dot(foot, viewForward()));
    if (pixel <= 0.0)
        return;
    float far = smoothstep(0.5, 2.0, pixel / (feature_flame_m * feature_units_per_metre));
    float vigour = mix(feature_vigour * flaring(index), feature_broad_vigour, far);
    // A few small flames burn on beside a long front.
    bool strays = random.w > 1.0 - STRAY_SHARE * feature_clumping * (1.0 - far);
    if (strays) {
        foot = pointOnFront(index, vec2(random.x, 0.5 + STRAY_DEPTHS * (random.y - 0.5)));
        vigour *= 0.45;
    }
    float size = feature_flame_m * feature_units_per_metre * vigour;
    float stretch = SPRITE_LENGTHS * (0.75 + 0.55 * random.z * random.z) * (0.85 + 0.3 * life.age);
    vec3 axis = toScene(flameAxis(random.zx)) * feature_flame_m * vigour * stretch;
    vec3 middle = foot + axis * (0.5 - SUNK_SHARE);
    float detail = smoothstep(DOT_PX, DETAILED_PX, size / pixel);
    float depth = biasedDepth(foot + 0.3 * axis, 0.6 * size);
    particle = vec3(depth, 0.25 * size + 2.0 * pixel, FLAMES);

    // A flame grows out of the ground, and is torn to shreds as it dies.
    float alive = smoothstep(0.0, 0.22, life.age) * fadeOut(0.6, 1.0, life.age);
    alive *= min(count - index, 1.0) * nearEyeFade(dot(middle, viewForward()), 0.3 * size);
    float halfWidth_px = 0.64 * size / vigour * (strays ? 0.7 : 0.8 + 0.4 * random.w) / pixel;
    halfWidth_px = max(halfWidth_px, 0.37 * LEAST_PIXELS) * pow(vigour, mix(0.6, 0.4, detail));
    // Far away many dots overlap. Each is thinned, so that weak stretches stay faint and red.
    float overlap = max(count * halfWidth_px * pixel / length(feature_along.xy), 1.0);
    float together = mix(0.45, 0.99, smoothstep(0.45, 1.5, vigour));
    float thinned = (1.0 - pow(1.0 - together, 1.0 / overlap)) / (1.0 - pow(0.01, 1.0 / overlap));
    float heat = mix(0.22, 0.12, detail) * (vigour - 1.0);
    alive *= mix(thinned, 1.0, detail);
    look = vec4(1.5 * (alive - 1.0), heat, detail, flameLevel(halfWidth_px * pixelRatio));
    float risen = 0.6 * life.age * life_s * inversesqrt(feature_flame_m);
    seed = vec3(random.x, 10.0 * random.y + risen, random.w);

    vec2 upward_px = toScreenAxes(axis).xy * 0.5 / pixel;
    float halfLength_px = max(length(upward_px), 1.1 * halfWidth_px);
    vec2 along = normalize(upward_px + vec2(1e-4, 0.02 * halfWidth_px));
    sprite.x *= sprite.y > 0.0 ? mix(1.0, FLAME_TOP_WIDTH, detail) : 1.0;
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
    return foot + toScene(metres) + vec3(blown, 0.0);
}

void drawEmber(float index) {
    const float EXPOSURE_S = 0.05, RADIUS_PX = 1.1, LONGEST_TRAIL_PX = 12.0;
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
    particle = vec3(biasedDepth(position, 0.0), 1e-3, EMBERS);
    float bright = fadeOut(0.4, 1.0, life.age) * (0.3 + 0.7 * random.w);
    look = vec4(blackBody(mix(0.7, 0.3, life.age)), bright);
    vec2 trail = clipToPixel(head) - clipToPixel(tail) + vec2(0.0, 1e-3), along = normalize(trail);
    float halfLength_px = RADIUS_PX + min(0.5 * length(trail), LONGEST_TRAIL_PX);
    vec2 offset = sprite.x * RADIUS_PX * vec2(along.y, -along.x) + sprite.y * halfLength_px * along;
    gl_Position = offsetByPixels(head, offset);
}
