// This pass makes wet ground glossy, and fills its hollows with puddles that mirror the sky and
// what stands around them. All numbers here are chosen for the look.
#define VOLUME_SIZE
#include "weather/ray.glsl"
#include "weather/wetness.glsl"
#include "lib/ground.glsl"
#include "lib/volume_output.glsl"
#include "lib/srgb.glsl"

// Returns the sky that the ground mirrors. The ground's shade is laid over it later, so it is
// brighter than it will look.
vec3 mirroredSky(vec3 direction) {
    const float OVERCAST_SKY = 1.05, CLEAR_SKY = 1.3;
    return mix(CLEAR_SKY * skyLight(direction), OVERCAST_SKY * diffuseDaylight(), feature_cover);
}

// Returns the colour of what a mirrored ray meets on the screen, with an alpha of 0 for nothing.
vec4 mirroredScene(vec3 point, vec3 direction, float depth) {
    const int STEPS = 12;
    const float FIRST_STEP = 0.04, GROWTH = 1.6, WALL_LIGHT = 0.45;
    float along = FIRST_STEP * depth;
    for (int i = 0; i < STEPS; i++, along *= GROWTH) {
        vec3 ahead = point + direction * along;
        vec4 clip = clipPosition(ahead);
        vec2 share = 0.5 * clip.xy / clip.w + 0.5;
        if (clip.w <= 0.0 || share != clamp(share, 0.0, 0.999))
            break;
        ivec2 pixel = ivec2(share * screenSize);
        float behind = dot(ahead, viewForward()) - sceneDepthAt(pixel);
        if (behind > 0.1 * along && behind < along) {
            vec3 albedo = toLinear(texelFetch(sceneColorTexture, pixel, 0).rgb);
            vec2 inPicture = fadeOut(0.4, 0.5, abs(share - 0.5));
            return vec4(WALL_LIGHT * albedo * levelLight(), 1.0) * inPicture.x * inPicture.y;
        }
    }
    return vec4(0.0);
}

void main() {
    const float LEVEL_FROM = 0.96, LEVEL_FULL = 0.992;  // They are cosines of the slope.
    const float PUDDLE_DARKENING = 0.3, LEAST_MIRROR = 0.14, MOST_MIRROR = 0.85;
    const float GLOSS = 0.55, GLOSS_FROM = 0.62;
    writeVolume(vec4(0.0), vec3(0.0), vec3(0.0));
    float depth = sceneDepth(), pixel_m = pixelSize(depth) * metresPerUnit();
    if (pixel_m >= GLOSS_GONE_PIXEL_M || onWater())
        return;
    startRay();
    vec3 ground = start + advance * depth;
    float rain = rainOn(ground, weatherAt(ground.xy));
    if (rain <= 0.0)
        return;
    vec3 point = pointAt(screenPixel(), depth), view = normalize(pixelRay().step);
    vec3 normal = groundNormal(depth, metresPerUnit());
    float level = smoothstep(LEVEL_FROM, LEVEL_FULL, normal.z);
    float puddle = level * puddleAt(ground.xy, rain, pixel_m);
    // A film of water is rough, so it shines only at a glancing angle, and in specks.
    float glancing = 1.0 - abs(dot(view, normal));
    float grain = surfaceDetailNoise(feature_anchor, ground.xy, depth);
    float gloss = smoothstep(GLOSS_FROM, 1.25, glancing) * GLOSS * (0.3 + 1.4 * grain) * normal.z;
    gloss *= mix(0.4, 1.0, level);  // Water runs off a slope.
    float fresnel = mix(LEAST_MIRROR, MOST_MIRROR, pow(glancing, 4.0));
    vec3 direction = vec3(view.xy, abs(view.z)), mirrored = mirroredSky(direction);
    if (level > 0.0 && (puddle > 0.0 || gloss > 0.02)) {
        vec4 met = mirroredScene(point, direction, depth) * mix(0.6, 1.0, puddle) * level;
        mirrored = met.rgb + (1.0 - met.a) * mirrored;
    }
    vec4 film = vec4(mirrored, 1.0) * gloss * min(1.5 * rain, 1.0);
    vec4 pool = vec4(mirrored * fresnel, mix(fresnel, 1.0, PUDDLE_DARKENING));
    float shown = fadeOut(0.4 * GLOSS_GONE_PIXEL_M, GLOSS_GONE_PIXEL_M, pixel_m);
    shown *= min(rain / SOAKING_RAIN, 1.0) * feature_color.a;
    writeVolume(mix(film, pool, puddle) * shown, vec3(0.0), vec3(0.0));
}
