// What flat water would reflect of QGIS's picture and the still effects, found by following the
// reflected ray across the depth buffer. Alpha is 0 where it finds only sky.
#define VOLUME_SIZE
#include "water/level.glsl"
#include "lib/srgb.glsl"

uniform sampler2D backdropTexture;
uniform sampler2D staticTexture;
out vec4 fragColor;

#define STEPS int(selectByQuality(14.0, 24.0, 36.0))

vec2 onScreen(vec4 clip) { return 0.5 * clip.xy / clip.w + 0.5; }
float insideScreen(vec2 uv) { return smoothstep(0.0, 0.06, 1.0 - uv.y); }

// As square roots, which eight bits hold well.
void store(vec4 light) { fragColor = vec4(sqrt(light.rgb), light.a); }

void main() {
    // Also beside the shore, from where the waves will fetch it.
    vec4 bodies = vec4(texelFetch(waterGBuffer, screenPixel() + ivec2(2, 3), 0).x, texelFetch(waterGBuffer, screenPixel(), 0).x,
        texelFetch(waterGBuffer, screenPixel() - ivec2(2, 2), 0).x, texelFetch(waterGBuffer, screenPixel() + ivec2(0, -3), 0).x);
    if (!any(equal(bodies, vec4(bodyNumber()))))
        discard;
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec3 start = ray.start + ray.step * depth, direction = ray.step * vec3(1.0, 1.0, -1.0);
    fragColor = vec4(0.0);
    if (direction.z <= 0.0 || !isPerspective())
        return;
    // Even steps on the screen, from the water toward the ray's vanishing point, finer at first.
    vec4 near = clipPosition(start), far = clipPosition(start + direction * depth * (dot(direction, viewForward()) > 0.0 ? 300.0 : 0.9));
    vec3 from = vec3(onScreen(near), 1.0 / near.w), to = vec3(onScreen(far), 1.0 / far.w);
    float reach = min((1.0 - from.y) / max(to.y - from.y, 1e-6), 1.0), before = 0.0, after = -1.0;
    for (int i = 1; i <= STEPS && after < 0.0; i++) {
        float share = float(i) / float(STEPS);
        share *= reach * (0.2 + 0.8 * share);
        vec3 at = mix(from, to, share);
        at.xy = clamp(at.xy, 0.0, 0.9999);
        float behind = 1.0 / at.z - sceneDepthAt(ivec2(at.xy * screenSize));
        // Far behind a surface, the ray passes something nearer and has not hit it.
        float stride = 1.0 / at.z - 1.0 / mix(from.z, to.z, before);
        bool hits = behind > 0.0 && behind < 2.0 * abs(stride) + 0.12 / at.z;
        after = hits ? share : after;
        before = hits ? before : share;
    }
    if (after < 0.0) {
        vec2 sky = to.xy;
        if (sky == clamp(sky, 0.0, 1.0) && sceneDepthAt(ivec2(sky * screenSize)) >= SKY_DEPTH)
            store(textureLod(staticTexture, sky, 0.0) * insideScreen(sky));
        return;
    }
    for (int i = 0; i < 4; i++) {
        float share = 0.5 * (before + after);
        vec3 at = mix(from, to, share);
        at.xy = clamp(at.xy, 0.0, 0.9999);
        bool behind = 1.0 / at.z > sceneDepthAt(ivec2(at.xy * screenSize));
        after = behind ? share : after;
        before = behind ? before : share;
    }
    vec2 hit = clamp(mix(from.xy, to.xy, after), 0.0, 0.9999);
    bool onWater = texelFetch(waterGBuffer, ivec2(hit * screenSize), 0).x > 0.0;
    store(vec4(toLinear(textureLod(backdropTexture, hit, 0.0).rgb), 1.0) * insideScreen(hit) * float(!onWater));
}
