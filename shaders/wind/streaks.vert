// Streaks that follow the wind. Each is born in one cell of a grid that is fixed on the map. The
// cells grow with their distance, so streaks look alike at every scale.
#include "lib/particle.glsl"
#include "lib/terrain.glsl"
#include "lib/fade.glsl"

in vec4 vertexPosition;  // across and along the streak, and in w its cell's column
in vec4 instance;        // the shell, and the cell's row

uniform sampler2D windTexture;
uniform vec2 windAnchor;
uniform vec4 windBounds;
uniform float fastest_m_s, height_m, density, width_px, unitsPerMetre;

out vec2 sprite;
out vec4 streakColor;
out float streakDepth;

const float LIFE_S = 3.0;
const float TRAVEL_CELLS = 4.5;  // in one life, at the top of the scale
const float TAIL = 0.4;          // of a life
const float MAP_CELL_PIXELS = 12.0;
const vec4 ramp[] = vec4[](RAMP);

vec3 windAt(vec2 fromEye) {
    vec2 uv = mapTextureUv(fromEye, windAnchor, windBounds);
    vec3 wind = textureLod(windTexture, uv, 0.0).xyz;
    return vec3(wind.xy / max(wind.z, 0.01), insideTexture(uv) ? wind.z : 0.0);
}

// A light wind moves more than its share, or it would not show.
vec2 stepFrom(vec2 point, float length_) {
    vec2 wind = windAt(point).xy / fastest_m_s;
    return wind * length_ * inversesqrt(length(wind) + 0.01);
}

vec3 lifted(vec2 point, float cell) {
#ifdef MAP_VIEW
    return vec3(point, -1.0);
#else
    return vec3(point, heightFromEye(terrainAt(point).height_m + height_m) + 0.08 * cell);
#endif
}

void main() {
    gl_Position = CULLED_VERTEX;
    sprite = vec2(2.0 * vertexPosition.x - 1.0, vertexPosition.y);
#ifdef MAP_VIEW
    float cell = exp2(ceil(log2(MAP_CELL_PIXELS * pixelSize(1.0)))), shown = 1.0;
    vec2 ahead = vec2(0.0);
#else
    // The finest shell spans the nearest ground in view.
    Terrain below = terrainAt(vec2(0.0));
    vec2 low = anchorFromEye(reliefAnchor) + reliefBounds.xy, aside = max(max(low, -low - reliefBounds.zw), 0.0);
    float nearest = length(vec3(aside, heightFromEye(max(below.height_m, 0.0) + height_m))) + 5.0 * unitsPerMetre;
    float level = log2(nearest * 1.6 / float(CELLS)), cell = exp2(ceil(level) + instance.x);
    float rising = 1.0 - (ceil(level) - level);
    float shown = instance.x == 0.0 ? 1.0 - rising : instance.x == float(SHELLS - 1) ? rising : 1.0;
    vec2 ahead = viewForward().xy * (0.42 * float(CELLS) * cell);
#endif
    // Cells are counted from the CRS's origin, in parts that float32 holds exactly.
    vec2 whole = floor(sceneOrigin.xy / cell), eye = (sceneOrigin.xy - whole * cell + sceneOrigin.zw + toMapAxes(eyePosition).xy) / cell;
    vec2 index = floor(eye + ahead / cell) + vec2(vertexPosition.w, instance.y) - float(CELLS / 2);
    ivec3 key = ivec3(ivec2(whole) + ivec2(index), int(log2(cell) + 64.5));
    Life life = lifeAt(LIFE_S, random4(key).x);
    vec4 luck = random4(key + ivec3(0, 0, 256 * int(life.number) + 256));
    vec2 point = (index + luck.xy - eye) * cell;
    if (luck.z >= density || !sphereInView(lifted(point, cell), TRAVEL_CELLS * cell) || windAt(point).z < 0.5)
        return;
#ifndef MAP_VIEW
    vec2 margins = fadeOut(0.38, 0.48, abs(point - ahead) / (float(CELLS) * cell));
    float pixels = cell / pixelSize(length(lifted(point, cell)));
    shown *= margins.x * margins.y * smoothstep(9.0, 18.0, pixels) * fadeOut(90.0, 180.0, pixels);
    if (shown <= 0.0 || !terrainAt(point).known)
        return;
#endif

    float third = max(life.age - TAIL * sprite.y, 0.0) * TRAVEL_CELLS * cell / 3.0;
    for (int i = 0; i < 3; i++)
        point += stepFrom(point, third);
    vec3 wind = windAt(point), position = lifted(point, cell);
    vec4 head = clipPosition(position), behind = clipPosition(position - vec3(normalize(wind.xy + 1e-6) * 0.1 * cell, 0.0));
    gl_Position = streakCorner(head, behind, 0.5 * width_px * (1.0 - 0.5 * sprite.y) + 0.7, vec2(sprite.x, 0.0));
    streakDepth = dot(position, viewForward()) - 0.5 * cell;

    float place = clamp(length(wind.xy) / fastest_m_s, 0.0, 0.9999) * float(ramp.length() - 1);
    vec3 color = mix(ramp[int(place)].rgb, ramp[int(place) + 1].rgb, fract(place));
    shown *= smoothstep(0.0, 0.15, life.age) * fadeOut(0.8, 1.0, life.age) * smoothstep(0.3, 1.0, wind.z);
#ifndef MAP_VIEW
    if (!terrainAt(point).known) {  // the streak ends at the terrain's edge
        gl_Position = clipPosition(lifted((index + luck.xy - eye) * cell, cell));
        shown = 0.0;
    }
#endif
    streakColor = blendAtop(fogInFrontOf(clipToPixel(head) * pixelRatio, streakDepth), vec4(color, 1.0) * shown);
}
