// Raindrops, or snowflakes with SNOW, as one triangle each.
//
// Each has a home on a lattice that is fixed in the world and repeats; the copy in front of the
// camera is drawn. It takes the weather found at its home and falls through it once per life.
// Shells of lattices, each four times larger, reach from arm's length to the horizon.
#include "lib/view.glsl"
#include "lib/footprint.glsl"
#include "lib/tree.glsl"
#include "lib/fade.glsl"
#include "lib/time.glsl"

in vec4 vertexPosition;  // three random numbers, and 3 * shell + corner

uniform float smallestLattice;  // in scene units; a power of two, so that it wraps exactly
uniform vec2 layerAnchor;
uniform vec4 layerBounds;  // from layerAnchor
uniform vec2 layerHeights_m;

out vec2 sprite;
flat out float dropDepth;
flat out float dropAlpha;

#ifdef SNOW
const float LIFE_S = 4.0;
#define share feature_snow_share
#define fall_m_s SNOW_FALL_M_S
#else
const float LIFE_S = 0.5;
#define share feature_rain_share
#define fall_m_s feature_drop_m_s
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

bool loadFeatureAt(vec2 fromEye) {
    int node = 1;
    vec2 point = fromEye - anchorFromEye(layerAnchor);
    for (int index = nextFeatureAt(point, node); index >= 0; index = nextFeatureAt(point, node)) {
        loadFeature(index);
        if (share > 0.0 && footprintAt(fromEye - anchorFromEye(feature_anchor)).x > 0.0)
            return true;
    }
    return false;
}

void main() {
    gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    float shell = floor((vertexPosition.w + 0.5) / 3.0);
    int corner = int(vertexPosition.w - 3.0 * shell);
    float lattice = smallestLattice * exp2(2.0 * shell);
    vec2 low = anchorFromEye(layerAnchor) + layerBounds.xy, high = low + layerBounds.zw - layerBounds.xy;
    if (any(greaterThan(vec3(max(low, -high), -heightFromEye(layerHeights_m.y)), vec3(lattice))))
        return;  // this shell does not reach the layer
    vec3 luck = fract(vertexPosition.yzx * vec3(511.0, 733.0, 617.0));

    // Every life starts somewhere new. The count of lives repeats after 64.
    float lives = 64.0 * cycle(1.0 / (64.0 * LIFE_S)) + luck.x;
    float age = fract(lives);
    vec3 seed = fract(vertexPosition.xyz + mod(floor(lives), 64.0) * luck.zxy);
    float nearness;
    vec3 home = homeFromEye(seed, lattice, nearness);
    nearness *= shell == 0.0 ? 1.0 : smoothstep(0.12, 0.25, length(home) / lattice);
    if (nearness <= 0.0 || !loadFeatureAt(home.xy) || luck.y > share)
        return;

    mat2 fromMetres = inverse(footprintToMetres());
    float unitsPerMetre = sqrt(abs(determinant(fromMetres)));
    // A drop keeps the gust that it was born in.
    float born = (floor(lives) - luck.x) * LIFE_S;
    float gust = max(0.6 * sin(TAU * born / 8.0) + 0.4 * sin(TAU * born / 3.2), 0.0);
    vec3 velocity = vec3(fromMetres * feature_wind_m_s * (1.0 + feature_gustiness * gust), -fall_m_s * unitsPerMetre);
    // Far away, one drop stands for a sheet of them, and moves fast enough to be seen to.
    float magnified = exp2(1.5 * max(shell + 1.0 - TRUE_SPEED_SHELLS, 0.0));
    vec3 position = home + velocity * ((age - 0.5) * LIFE_S * magnified);
#ifdef SNOW
    float swirl = TAU * (luck.z + age * (0.6 + luck.x));
    position.xy += vec2(sin(swirl), cos(1.3 * swirl)) * 0.2 * unitsPerMetre * magnified;
#endif

    float inside_m = footprintAt(position.xy - anchorFromEye(feature_anchor)).x;
    float height = (heightInMetres(position.z) - feature_heights_m.x) / feature_top_m;
    dropDepth = dot(position, viewForward());
    float distance_m = length(position) / unitsPerMetre;
    dropAlpha = nearness * fadeOut(0.35, 0.5, abs(age - 0.5)) * fadeOut(0.85, 1.0, height)
        * smoothstep(0.0, min(feature_edge_m, 0.05 * distance_m), inside_m)
        * exp(-0.5 * feature_extinction * min(distance_m, inside_m)) * feature_color.a;
    float ceiling = heightFromEye(feature_heights_m.x + feature_top_m + 0.3 * feature_cloud_m);
    if (ceiling < 0.0 && feature_cloud_m > 0.0) {
        vec2 through = position.xy * (ceiling / position.z) - anchorFromEye(feature_anchor);
        dropAlpha *= 1.0 - 0.8 * smoothstep(0.0, 0.5 * feature_cloud_edge_m, footprintAt(through).x);
    }
    if (dropAlpha <= 0.0 || dropDepth < 0.2 * unitsPerMetre)
        return;

    float pixel = pixelSize(dropDepth);
    vec4 head = clipPosition(position);
    vec2 toClip = 2.0 / screenSize;
#ifdef SNOW
    float radius = max((0.003 + 0.007 * luck.z) * unitsPerMetre / pixel, 1.3 + 1.2 * luck.z / (1.0 + 0.4 * shell));
    sprite = 2.0 * vec2(cos(TAU * float(corner) / 3.0), sin(TAU * float(corner) / 3.0));
    gl_Position = head + vec4(sprite * radius * toClip * head.w, 0.0, 0.0);
    dropAlpha *= 0.95 / (1.0 + 0.12 * shell);
#else
    float speed = length(velocity);
    float streak = min(max(speed * EXPOSURE_S, (9.0 + 9.0 * luck.z) * pixel), 0.5 * dropDepth);
    vec4 tail = clipPosition(position - velocity / speed * streak);
    vec2 backward = (tail.xy / tail.w - head.xy / head.w) / toClip + vec2(0.0, 1e-3);
    float halfWidth = max(0.002 * unitsPerMetre / pixel, 1.1);
    vec2 sideways = normalize(vec2(backward.y, -backward.x)) * halfWidth;
    sprite = vec2(corner == 0 ? -1.0 : corner == 1 ? 1.0 : 0.0, corner == 2 ? 1.0 : 0.0);
    gl_Position = head + vec4((sprite.x * sideways + sprite.y * backward) * toClip * head.w, 0.0, 0.0);
    dropAlpha *= (0.25 + 0.4 * luck.z) / (1.0 + 0.3 * shell);
#endif
}
