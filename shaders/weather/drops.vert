// Raindrops, or snowflakes with SNOW, as one triangle each.
//
// Each has a home on a lattice that is fixed in the world and repeats; the copy in front of the
// camera is drawn. It takes the weather found at its home and falls through it once per life.
// Shells of lattices, each four times larger, reach from arm's length to the horizon.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "lib/tree.glsl"
#include "weather/cell.glsl"

in vec4 vertexPosition;  // three random numbers, and 3 * shell + corner

uniform float smallestLattice;  // in scene units; a power of two, so that it wraps exactly
uniform vec4 layerBounds;  // from layerAnchor
uniform vec2 layerHeights_m;
uniform float fastest;     // drop or flake, in scene units a second

out vec2 sprite;
flat out float dropDepth;
flat out vec4 dropColor;

#ifdef SNOW
const float LIFE_S = 4.0;
#define share feature_snow_share
#define fall_m_s SNOW_FALL_M_S
#else
const float LIFE_S = 0.5;
#define share feature_rain_share
#define fall_m_s (feature_drop_m_s * pow(strength, 0.14))
#endif
const float EXPOSURE_S = 0.04;
const float TRUE_SPEED_SHELLS = 2.0;

// Where this drop is at the middle of its life.
vec3 homeFromEye(vec3 seed, float lattice, out float nearness) {
    vec3 eye = toMapAxes(eyePosition);
    vec3 origin = vec3(mod(sceneOrigin.xy, lattice) + sceneOrigin.zw, -mod(heightToScene.y, lattice));
    vec3 ahead = 0.45 * viewForward();
    vec3 cell = fract(seed - mod(eye, lattice) / lattice - origin / lattice - ahead + 0.5) - 0.5;
    vec3 home = (cell + ahead) * lattice;
    // A lattice larger than the layer would waste its drops, so they spread over the layer instead.
    vec3 low = vec3(anchorFromEye(layerAnchor) + layerBounds.xy, heightFromEye(layerHeights_m.x));
    vec3 size = vec3(layerBounds.zw - layerBounds.xy, heightFromEye(layerHeights_m.y) - low.z);
    home = mix(home, low + size * seed, lessThan(size, vec3(lattice)));
    cell = home / lattice - ahead;
    vec3 margins = fadeOut(0.4, 0.5, abs(cell));
    nearness = margins.x * margins.y * margins.z;
    return home;
}

// Where neighbours share the weather, `luck` picks one of them by their shares.
bool loadFeatureAt(vec2 fromEye, float luck, out float strength) {
    int node = 1;
    vec2 point = fromEye - anchorFromEye(layerAnchor);
    for (int index = nextFeatureAt(point, node); index >= 0; index = nextFeatureAt(point, node)) {
        loadFeature(index);
        vec2 spot = footprintAt(fromEye - anchorFromEye(feature_anchor));
#ifdef MAPPED
        strength = pow(spot.y, 1.0 / EXTINCTION_POWER);  // of the heaviest rate
        return spot.x > 0.0;
#else
        strength = 1.0;
        luck -= spot.x > 0.0 && share != vec2(0.0) ? spot.y : 0.0;
        if (luck < 0.0)
            return true;
#endif
    }
    return false;
}

#ifdef SNOW
// Eddies that the wind carries along, so that neighbouring flakes swirl together.
vec3 swirl_m(vec3 seed, float age) {
    vec3 turns = TAU * (3.0 * seed.yzx + 2.0 * seed.zxy + age * vec3(1.1, 0.8, 1.4));
    float eddies_m = 0.1 + 0.035 * length(feature_wind_m_s) * (1.0 + 3.0 * feature_gustiness);
    return sin(turns) * eddies_m * vec3(1.0, 1.0, 0.7);
}
#endif

void main() {
    gl_Position = CULLED_VERTEX;
    float shell = floor((vertexPosition.w + 0.5) / 3.0);
    int corner = int(vertexPosition.w - 3.0 * shell);
    float lattice = smallestLattice * exp2(2.0 * shell);
    vec2 low = anchorFromEye(layerAnchor) + layerBounds.xy, high = low + layerBounds.zw - layerBounds.xy;
    if (any(greaterThan(vec3(max(low, -high), -heightFromEye(layerHeights_m.y)), vec3(lattice))))
        return;  // this shell does not reach the layer
    vec3 luck = fract(vertexPosition.yzx * vec3(511.0, 733.0, 617.0));

    Life life = lifeAt(LIFE_S, luck.x);
    vec3 seed = fract(vertexPosition.xyz + life.number * luck.zxy);  // every life starts somewhere new
    float nearness, strength;
    vec3 home = homeFromEye(seed, lattice, nearness);
    nearness *= shell == 0.0 ? 1.0 : smoothstep(0.12, 0.25, length(home) / lattice);
    // Far away, one drop stands for a sheet of them, and moves fast enough to be seen to.
    float magnified = exp2(1.5 * max(shell + 1.0 - TRUE_SPEED_SHELLS, 0.0));
    if (nearness <= 0.0 || !sphereInView(home, 0.5 * LIFE_S * magnified * fastest) || !loadFeatureAt(home.xy, fract(97.0 * luck.y), strength))
        return;
    if (luck.y >= atHeight(share, heightInMetres(home.z) - feature_heights_m.x) * sqrt(strength))
        return;

    mat2 fromMetres = inverse(footprintToMetres());
    float unitsPerMetre = sqrt(abs(determinant(fromMetres)));
    // A drop keeps the gust that it was born in.
    float born = (life.number - luck.x) * LIFE_S;
    float gust = max(0.6 * sin(TAU * born / 8.0) + 0.4 * sin(TAU * born / 3.2), 0.0);
    vec3 velocity = vec3(fromMetres * feature_wind_m_s * (1.0 + feature_gustiness * gust), -fall_m_s * unitsPerMetre);
    vec3 travel = velocity * ((life.age - 0.5) * LIFE_S * magnified);
#ifdef SNOW
    travel += swirl_m(seed, life.age) * unitsPerMetre * magnified;
    if (shell < 3.0) {  // a gale would blow it out of its lattice, so it wraps round
        float margin;
        travel = homeFromEye(fract(seed + travel / lattice), lattice, margin) - home;
        nearness = min(nearness + 0.5, 1.0) * margin;
    }
#endif
    vec3 position = home + travel;

    float inside_m = footprintAt(position.xy - anchorFromEye(feature_anchor)).x;
    float height = (heightInMetres(position.z) - feature_heights_m.x) / feature_top_m;
    dropDepth = dot(position, viewForward());
    float distance_m = length(position) / unitsPerMetre;
    float alpha = nearness * fadeOut(0.35, 0.5, abs(life.age - 0.5)) * fadeOut(0.85, 1.0, height)
        * smoothstep(0.0, min(feature_edge_m, 0.05 * distance_m), inside_m - min(0.3 * feature_cloud_edge_m, 0.1 * distance_m)) * feature_color.a;
    if (alpha <= 0.0 || dropDepth < 0.2 * unitsPerMetre)
        return;

    float pixel = pixelSize(dropDepth), speed = length(velocity);
    vec4 head = clipPosition(position);
    alpha *= sqrt(1.0 - fogInFrontOf(clipToPixel(head) * pixelRatio, dropDepth).a);
#ifdef SNOW
    float radius = max((0.003 + 0.007 * luck.z) * unitsPerMetre / pixel, 1.0 + 1.3 * luck.z * luck.z / (1.0 + 0.4 * shell));
    // In a strong wind, near flakes smear.
    vec4 tail = clipPosition(position - velocity * min(0.15 * EXPOSURE_S, 0.3 * dropDepth / speed));
    vec2 smear = clipToPixel(tail) - clipToPixel(head) + vec2(0.0, 1e-3), along = normalize(smear);
    float stretch = 1.0 + 0.5 * length(smear) / radius;
    sprite = triangleCorner(corner);
    gl_Position = offsetByPixels(head, radius * (sprite.x * stretch * along + sprite.y * vec2(-along.y, along.x)));
    dropColor = vec4(vec3(0.6 + 0.4 * sqrt(daylight())), 1.0) * alpha * 0.95 / (1.0 + 0.12 * shell) / sqrt(sqrt(stretch));
#else
    float drop_mm = feature_drop_mm * pow(strength, 0.21);
    float streak = min(max(speed * EXPOSURE_S, (9.0 + 9.0 * luck.z) * pixel), 0.5 * dropDepth);
    sprite = vec2(corner == 0 ? -1.0 : corner == 1 ? 1.0 : 0.0, corner == 2 ? 1.0 : 0.0);
    float halfWidth = max(0.001 * drop_mm * unitsPerMetre / pixel, 0.8 + 0.2 * drop_mm);
    gl_Position = streakCorner(head, clipPosition(position - velocity / speed * streak), halfWidth, sprite);
    dropColor = vec4(vec3(0.78, 0.84, 0.92) * (0.2 + 0.8 * sqrt(daylight())), 1.0) * alpha * (0.25 + 0.4 * luck.z) / (1.0 + 0.3 * shell + 0.05 * shell * shell);
#endif
}
