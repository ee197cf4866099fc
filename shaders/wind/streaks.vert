// This pass draws streaks that follow the wind. Each is born in one cell of a grid that is fixed on
// the map. Shells of such grids have cells that double in size, so streaks look alike at every
// distance. All numbers here are chosen for the look.
#include "lib/particle.glsl"
#include "lib/terrain.glsl"
#include "lib/fade.glsl"

in vec4 vertexPosition;  // xy runs across and along the streak, and w numbers it in its row.
in vec4 instance;        // x is the shell, and y the cell's row.

uniform sampler2D windTexture;
uniform vec2 windAnchor;
uniform vec4 windBounds;
uniform float fastest_m_s, height_m, density, width_px, unitsPerMetre;

out vec2 sprite;
out float halfWidth_px;
out vec4 coreColor, casingColor;
out float streakDepth;

const float LIFE_S = 4.0;
const float TRAVEL_CELLS = 10.0;  // The fastest wind moves a streak this far in one life.
const float TAIL = 0.62;         // The tail lags by this share of a life.
const float LIGHT_WIND_GAIN = 0.65;
const float MAP_CELL_PIXELS = 11.0;
const int PATH_STEPS = 3;
const vec4 CASING_COLOR = vec4(0.004, 0.008, 0.02, 1.0) * 0.92;
const vec4 ramp[] = vec4[](RAMP);

// Returns the wind in xy. z is 1 where it is known, and 0 elsewhere.
vec3 windAt(vec2 fromEye) {
    vec2 uv = mapTextureUv(fromEye, windAnchor, windBounds);
    vec3 wind = textureLod(windTexture, uv, 0.0).xyz;
    return vec3(wind.xy / max(wind.z, 0.01), insideTexture(uv) ? wind.z : 0.0);
}

// A light wind moves more than its share, or it would not show.
vec2 stepFrom(vec2 point, float length_) {
    vec2 wind = windAt(point).xy / fastest_m_s;
    return wind * length_ * pow(length(wind) + 0.01, -LIGHT_WIND_GAIN);
}

// Returns the position of a streak above a point.
vec3 aboveGround(vec2 point, float cell) {
#ifdef MAP_VIEW
    return vec3(point, -1.0);
#else
    float lift = height_m * uprightScale + 0.1 * cell;
    return vec3(point, heightFromEye(terrainAt(point).height_m) + lift);
#endif
}

struct Shell {
    float cell;  // This is the size of its cells.
    vec2 middle;
    float alpha;
};

Shell ownShell() {
#ifdef MAP_VIEW
    return Shell(exp2(ceil(log2(MAP_CELL_PIXELS * pixelSize(1.0)))), vec2(0.0), 1.0);
#else
    const float NEAREST_M = 15.0, FINEST_SPAN = 0.9, AHEAD = 0.42;
    // The finest shell spans the nearest ground in view.
    vec2 low = anchorFromEye(reliefAnchor) + reliefBounds.xy;
    vec2 aside = max(max(low, -low - reliefBounds.zw), 0.0);
    float below = heightFromEye(max(terrainAt(vec2(0.0)).height_m, 0.0)) + height_m * uprightScale;
    float nearest = length(vec3(aside, below)) + NEAREST_M * unitsPerMetre;
    float level = log2(nearest * FINEST_SPAN / float(CELLS)), cell = exp2(ceil(level) + instance.x);
    // As the camera rises, the finest shell fades out and the coarsest fades in.
    float rising = 1.0 - (ceil(level) - level);
    float alpha = instance.x == 0.0 ? 1.0 - rising : instance.x == float(SHELLS - 1) ? rising : 1.0;
    return Shell(cell, viewForward().xy * (AHEAD * float(CELLS) * cell), alpha);
#endif
}

vec3 speedColor(vec2 wind) {
    float place = clamp(length(wind) / fastest_m_s, 0.0, 0.9999) * float(ramp.length() - 1);
    return mix(ramp[int(place)].rgb, ramp[int(place) + 1].rgb, fract(place));
}

void main() {
    gl_Position = CULLED_VERTEX;
    Shell shell = ownShell();
    float cell = shell.cell, alpha = shell.alpha;
    // Cells are counted from the CRS's origin, in parts that float32 holds exactly.
    vec2 whole = floor(sceneOrigin.xy / cell);
    vec2 rest = differenceOfLarge(sceneOrigin.xy, whole * cell) + sceneOrigin.zw;
    vec2 eye = (rest + toMapAxes(eyePosition).xy) / cell;
    vec2 index = floor(eye + shell.middle / cell) + vec2(0.0, instance.y) - float(CELLS / 2);
    // The first half of a row takes the black squares of a chessboard, so it can be drawn alone.
    int number = int(vertexPosition.w), squares = CELLS / 2;
    ivec2 first = ivec2(whole) + ivec2(index);
    index.x += float(2 * (number % squares) + ((first.x + first.y + number / squares) & 1));
    ivec3 key = ivec3(ivec2(whole) + ivec2(index), int(log2(cell) + 64.5));
    Life life = lifeAt(LIFE_S, random4(key).x);
    vec4 random = random4(key + ivec3(0, 0, 256 * int(life.number) + 256));
    vec2 birthplace = (index + random.xy - eye) * cell, point = birthplace;
    if (random.z >= density || !sphereInView(aboveGround(point, cell), TRAVEL_CELLS * cell)
        || windAt(point).z < 0.5)
        return;
#ifndef MAP_VIEW
    // A shell fades at its sides, and where its cells are too small or too large on the screen.
    const float SMALL_PX = 7.0, LARGE_PX = 60.0;
    vec2 margins = fadeOut(0.38, 0.48, abs(point - shell.middle) / (float(CELLS) * cell));
    float cell_px = cell / pixelSize(length(aboveGround(point, cell)));
    alpha *= margins.x * margins.y * smoothstep(SMALL_PX, 2.0 * SMALL_PX, cell_px)
        * fadeOut(LARGE_PX, 2.0 * LARGE_PX, cell_px);
    // Level ground is foreshortened, so streaks would crowd where the eye grazes it.
    const float CROWDED_SINE = 0.45, LEAST_SHARE = 0.12;
    vec3 normal = normalize(vec3(-terrainAt(point).slope, 1.0));
    float grazing = abs(dot(normal, normalize(aboveGround(point, cell))));
    float kept = density * clamp(grazing / CROWDED_SINE, LEAST_SHARE, 1.0);
    alpha *= fadeOut(kept, 1.3 * kept, random.z);
    if (alpha <= 0.0 || !terrainAt(point).known)
        return;
#endif

    float age = max(life.age - TAIL * vertexPosition.y, 0.0);
    float stride = age * TRAVEL_CELLS * cell / float(PATH_STEPS);
    for (int i = 0; i < PATH_STEPS; i++)
        point += stepFrom(point, stride);
    vec3 wind = windAt(point), position = aboveGround(point, cell);
#ifndef MAP_VIEW
    // It glides over bumps that are shorter than it is, or it would kink.
    vec2 reach = normalize(wind.xy + 1e-6) * (0.6 * cell);
    Terrain before = terrainAt(point - reach), after = terrainAt(point + reach);
    float bulge_m = terrainAt(point).height_m - 0.5 * (before.height_m + after.height_m);
    position.z -= before.known && after.known ? 0.65 * bulge_m * heightToScene.x : 0.0;
#endif
    vec4 head = clipPosition(position);
    vec4 behind = clipPosition(position - vec3(normalize(wind.xy + 1e-6) * 0.1 * cell, 0.0));
    float side = 2.0 * vertexPosition.x - 1.0;
    // A few bold streaks run among many fine ones.
    float boldness = random.w * random.w;
    halfWidth_px = 0.5 * width_px * mix(0.65, 1.4, boldness);
    alpha *= mix(0.8, 1.0, random.w);
    float reach_px = halfWidth_px * (1.0 - 0.65 * vertexPosition.y) + CASING_PX + 0.5;
    sprite = vec2(side * reach_px, vertexPosition.y);
    gl_Position = streakCorner(head, behind, reach_px, vec2(side, 0.0));
    streakDepth = dot(position, viewForward()) - cell;

    float lifeFade = smoothstep(0.08, 0.35, life.age) * fadeOut(0.8, 1.0, life.age);
    alpha *= lifeFade * smoothstep(0.3, 1.0, wind.z);
#ifndef MAP_VIEW
    if (!terrainAt(point).known) {  // The streak ends at the terrain's edge.
        gl_Position = clipPosition(aboveGround(birthplace, cell));
        alpha = 0.0;
    }
#endif
    // The colours stand for speeds, so the clear air's haze leaves them alone.
    vec4 fog = volumesInFrontOf(clipToPixel(head) * pixelRatio, streakDepth);
    coreColor = blendAtop(fog, vec4(speedColor(wind.xy), 1.0) * alpha);
    casingColor = blendAtop(fog, CASING_COLOR * alpha);
}
