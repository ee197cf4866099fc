// This pass finds what flat water mirrors. It follows the reflected ray across the depth buffer,
// and then over the terrain. It leaves the sky see-through. The numbers set the look.
#define VOLUME_SIZE
#include "lib/light.glsl"
#include "lib/srgb.glsl"
#include "lib/still_effects.glsl"
#include "water/level.glsl"
#ifdef MOUNTAINS
#include "water/mountains.glsl"
#endif

out vec4 fragColor;

#define STEPS int(selectByQuality(10.0, 24.0, 36.0))
const int BISECTIONS = 4;
const float EDGE_FADE = 0.05;  // What is on the screen fades over this share of it.
const float THICKNESS = 0.12;  // A surface is taken to be this share of its depth thick.
// The ray ends after this many times the water's depth, by whether it runs away from the eye.
const float REACH_AWAY = 300.0, REACH_BACK = 0.9;

// Returns the place on the screen and the inverse depth, which all change evenly along a line.
vec3 toScreen(vec3 position) {
    vec4 clip = clipPosition(position);
    return vec3(0.5 * clip.xy / clip.w + 0.5, 1.0 / clip.w);
}

ivec2 pixelAt(vec2 uv) { return ivec2(clamp(uv, 0.0, 0.9999) * screenSize); }

float edgeFade(vec2 uv) {
    return smoothstep(0.0, EDGE_FADE, min(1.0 - uv.y, 4.0 * min(uv.x, 1.0 - uv.x) + 0.01));
}

// Colours are stored as square roots, which eight bits hold well. Alpha is 0 only off the water.
void store(vec4 light) { fragColor = vec4(sqrt(light.rgb), max(light.a, 0.01)); }

float bodyAt(int right, int up) { return gBufferAt(screenPixel() + ivec2(right, up)).x; }

// Returns the shares of the way just before and after the first hit. y is -1 if there is none.
vec2 march(vec3 from, vec3 to) {
    float reach = min((1.0 - from.y) / max(to.y - from.y, 1e-6), 1.0), before = 0.0, after = -1.0;
    for (int i = 1; i <= STEPS && after < 0.0; i++) {
        float share = float(i) / float(STEPS);
        share *= reach * (0.2 + 0.8 * share);  // The first steps are finer.
        vec3 at = mix(from, to, share);
        float behind = 1.0 / at.z - sceneDepthAt(pixelAt(at.xy));
        // Far behind a surface, the ray passes something nearer and has not hit it.
        float stride = 1.0 / at.z - 1.0 / mix(from.z, to.z, before);
        bool hits = behind > 0.0 && behind < 2.0 * abs(stride) + THICKNESS / at.z;
        after = hits ? share : after;
        before = hits ? before : share;
    }
    return vec2(before, after);
}

float bisect(vec3 from, vec3 to, float before, float after) {
    for (int i = 0; i < BISECTIONS; i++) {
        float share = 0.5 * (before + after);
        vec3 at = mix(from, to, share);
        bool behind = 1.0 / at.z > sceneDepthAt(pixelAt(at.xy));
        after = behind ? share : after;
        before = behind ? before : share;
    }
    return after;
}

vec3 albedoAt(vec2 uv) { return toLinear(texelFetch(sceneColorTexture, pixelAt(uv), 0).rgb); }

vec4 litGround(vec3 albedo, vec3 point, vec3 water) {
    // What stands above the terrain is taken to be a wall that faces the water.
    vec3 light = groundLight(point), facing = normalize(vec3(water.xy - point.xy, 1e-3));
    if (lightMapHeight(point) > lightMapAt(point).ceiling_m)
        light = lightOn(facing, 1.0, 1.0);
    // The haze that lies between the eye and the water is added with the surface.
    return inHaze(vec4(reflectedLight(albedo, light), 1.0), point - water);
}

// Returns the scene at a place on the screen, under the effects that stand still.
vec4 onScreen(vec2 uv, vec3 water) {
    ivec2 pixel = pixelAt(uv);
    vec4 effects = stillEffectsAt(pixel);
    float depth = sceneDepthAt(pixel);
    if (depth < SKY_DEPTH)
        effects += (1.0 - effects.a) * litGround(albedoAt(uv), pointAt(pixel, depth), water);
    return effects * edgeFade(uv) * float(waterAt(pixel).x == 0.0);
}

#ifdef MOUNTAINS
// Terrain that is off the screen takes the mean colour of the ground along the screen's top.
vec3 unseenAlbedo() {
    vec4 sum = vec4(0.06, 0.08, 0.045, 1.0) * 0.5;  // This is a wooded slope.
    for (float across = 0.125; across < 1.0; across += 0.25) {
        vec2 uv = vec2(across, 0.97);
        sum += vec4(albedoAt(uv), 1.0) * float(sceneDepthAt(pixelAt(uv)) < SKY_DEPTH);
    }
    return sum.rgb / sum.a;
}

vec4 mountains(vec3 start, vec3 direction) {
    float along = traceTerrain(start, direction);
    if (along < 0.0)
        return vec4(0.0);
    vec3 point = start + direction * along, seen = toScreen(point);
    vec3 albedo = unseenAlbedo();
    if (seen.z > 0.0 && insideTexture(seen.xy) && sceneDepthAt(pixelAt(seen.xy)) < SKY_DEPTH)
        albedo = mix(albedo, albedoAt(seen.xy), edgeFade(seen.xy));
    return litGround(albedo, point, start);
}
#endif

vec4 mirrored(Ray ray) {
    float depth = depthOfLevel(ray);
    vec3 start = ray.start + ray.step * depth, direction = ray.step * vec3(1.0, 1.0, -1.0);
    float reach = dot(direction, viewForward()) > 0.0 ? REACH_AWAY : REACH_BACK;
    vec3 from = toScreen(start), to = toScreen(start + direction * depth * reach);
    vec2 around = march(from, to);
    vec2 hit = to.xy;
    if (around.y > 0.0)
        hit = mix(from.xy, to.xy, bisect(from, to, around.x, around.y));
    bool seesSky = around.y < 0.0 && sceneDepthAt(pixelAt(hit)) >= SKY_DEPTH;
    vec4 light = vec4(0.0);
    if (around.y > 0.0 || seesSky)
        light = onScreen(hit, start);
#ifdef MOUNTAINS
    if (light.a < 1.0 && !(seesSky && edgeFade(hit) == 1.0))
        light += (1.0 - light.a) * mountains(start, direction);
#endif
    return light;
}

void main() {
    fragColor = vec4(0.0);
    Ray ray = pixelRay();
    float cosine = -normalize(ray.step).z;
    if (cosine > 0.0 && isPerspective() && mirroredLandShare(cosine) > 0.0) {
        // It also runs beside the shore, because the waves fetch reflections from there.
        vec4 bodies = vec4(bodyAt(2, 3), bodyAt(0, 0), bodyAt(-2, -2), bodyAt(0, -3));
        if (any(equal(bodies, vec4(bodyNumber()))))
            store(mirrored(ray));
    }
    if (fragColor.a == 0.0)
        discard;
}
