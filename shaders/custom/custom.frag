// This pass runs the user's effect(). Without a feature table, the code is only being checked.
// The user's code shares every global name here and in the included files, so a new one must not be
// a name that users are likely to have chosen.
#include "lib/ground.glsl"
#include "lib/srgb.glsl"
#include "lib/time.glsl"
#include "lib/output.glsl"

uniform sampler2D backdropTexture;

// docs/models.md describes these fields.
struct Scene {
    vec3 color;
    vec3 position;
    vec3 normal;
    vec3 toEye;
    float distance;
    float time;
    vec2 wind;
    vec2 screen;
    float inside;
    bool sky;
    bool water;
};

int loopSteps = 0;

// The user's loops ask this before each step, so that none runs for ever.
bool mayLoop() { return ++loopSteps <= MOST_LOOP_STEPS; }

// Returns smooth noise from 0 to 1, with about one bump to a unit.
float noise(vec2 place) { return noiseAt(place / 16.0).b; }

vec3 effect(Scene scene);

#ifdef FEATURE_TEXELS
#include "lib/footprint.glsl"

flat in vec2 anchor;

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    Ray ray = pixelRay();
    vec3 point = ray.start + ray.step * depth;
    Scene scene;
    scene.sky = depth >= SKY_DEPTH;
    scene.inside = footprintAt(point.xy - anchor).x;
#ifdef EVERYWHERE
    float shown = 1.0;
#else
    float shown = scene.sky ? 0.0 : smoothstep(0.0, feature_edge_m, scene.inside);
#endif
    if (shown <= 0.0)
        return;
    vec2 middle = anchor + feature_bounds.xy + 0.5 * feature_bounds.zw;
    scene.position = vec3(footprintToMetres() * (point.xy - middle), heightInMetres(point.z));
    scene.toEye = -normalize(ray.step);
    scene.distance = depth * length(ray.step) * metresPerUnit();
    scene.time = clock.x + clock.y;
    scene.wind = feature_wind_m_s;
    scene.screen = gl_FragCoord.xy / screenSize.y;
#ifdef MAP_VIEW
    scene.color = vec3(0.2);
    scene.normal = vec3(0.0, 0.0, 1.0);
    scene.water = false;
#else
    scene.color = toLinear(texelFetch(backdropTexture, screenPixel(), 0).rgb);
    scene.normal = scene.sky ? scene.toEye : groundNormal(depth, metresPerUnit());
    scene.water = onWater();
#endif
#ifdef TESTS_LOOPS
    scene.distance = 100.0;  // On the 2D map it is 0, which it never is in a 3D view.
    effect(scene);
    fragColor = vec4(float(loopSteps > MOST_LOOP_STEPS));
    return;
#endif
    vec3 wanted = effect(scene);
    if (loopSteps > MOST_LOOP_STEPS) {  // The result is wrong, so magenta checks take its place.
        ivec2 square = ivec2(gl_FragCoord.xy) / 8;
        wanted = vec3(1.0, 0.0, 1.0) * float((square.x + square.y) % 2);
    }
    wanted = any(isnan(wanted)) ? scene.color : clamp(wanted, 0.0, 1000.0);
    // It takes the least alpha that gives this colour, so that water and other shaders still show.
    vec3 kept = wanted / max(scene.color, 1e-5);
    float cover = scene.color == wanted ? 0.0 : 1.0 - min(min(kept.r, kept.g), min(kept.b, 1.0));
#ifdef MAP_VIEW
    cover = max(cover, min(distance(wanted, scene.color), 1.0));
#endif
    fragColor = vec4(wanted - scene.color * (1.0 - cover), cover) * shown * opacity;
}
#else
void main() {
    vec3 zero = vec3(0.0);
    Scene scene = Scene(zero, zero, zero, zero, 0.0, 0.0, zero.xy, zero.xy, 0.0, false, false);
    fragColor = vec4(effect(scene), 1.0);
}
#endif

#pragma user_code
