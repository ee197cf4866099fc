// This pass finds screen-space reflections for flat water, by following the reflected ray across
// the depth buffer. Alpha is 0 where the ray finds only sky. The numbers are chosen for the look.
#define VOLUME_SIZE
#include "water/level.glsl"
#include "lib/srgb.glsl"

uniform sampler2D backdropTexture;
uniform sampler2D staticTexture;
out vec4 fragColor;

#define STEPS int(selectByQuality(14.0, 24.0, 36.0))
const int BISECTIONS = 4;
const float TOP_FADE = 0.06;  // Reflections fade over this share of the screen's height.
const float THICKNESS = 0.12;  // A surface is taken to be this share of its depth thick.
// The ray ends after this many times the water's depth, by whether it runs away from the eye.
const float REACH_AWAY = 300.0, REACH_BACK = 0.9;

// Returns the place on the screen and the inverse depth, which all change evenly along a line.
vec3 toScreen(vec3 position) {
    vec4 clip = clipPosition(position);
    return vec3(0.5 * clip.xy / clip.w + 0.5, 1.0 / clip.w);
}

ivec2 pixelAt(vec2 uv) { return ivec2(clamp(uv, 0.0, 0.9999) * screenSize); }

float edgeFade(vec2 uv) { return smoothstep(0.0, TOP_FADE, 1.0 - uv.y); }

// Colours are stored as square roots, which eight bits hold well.
void store(vec4 light) { fragColor = vec4(sqrt(light.rgb), light.a); }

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

void main() {
    // It also runs beside the shore, because the waves fetch reflections from there.
    vec4 bodies = vec4(bodyAt(2, 3), bodyAt(0, 0), bodyAt(-2, -2), bodyAt(0, -3));
    if (!any(equal(bodies, vec4(bodyNumber()))))
        discard;
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec3 start = ray.start + ray.step * depth, direction = ray.step * vec3(1.0, 1.0, -1.0);
    fragColor = vec4(0.0);
    if (direction.z <= 0.0 || !isPerspective())
        return;
    float reach = dot(direction, viewForward()) > 0.0 ? REACH_AWAY : REACH_BACK;
    vec3 from = toScreen(start), to = toScreen(start + direction * depth * reach);
    vec2 around = march(from, to);
    if (around.y < 0.0) {
        vec2 sky = to.xy;
        if (sky == clamp(sky, 0.0, 1.0) && sceneDepthAt(pixelAt(sky)) >= SKY_DEPTH)
            store(textureLod(staticTexture, sky, 0.0) * edgeFade(sky));
        return;
    }
    vec2 hit = clamp(mix(from.xy, to.xy, bisect(from, to, around.x, around.y)), 0.0, 0.9999);
    bool onWater = texelFetch(waterGBuffer, ivec2(hit * screenSize), 0).x > 0.0;
    vec3 color = toLinear(textureLod(backdropTexture, hit, 0.0).rgb);
    store(vec4(color, 1.0) * edgeFade(hit) * float(!onWater));
}
