// This pass makes wet ground glossy, and fills its hollows with puddles that mirror the sky and
// what stands around them. All numbers here are chosen for the look.
#define VOLUME_SIZE
#include "weather/ray.glsl"
#include "weather/wetness.glsl"
#include "lib/ground.glsl"
#include "lib/volume_output.glsl"
#include "lib/srgb.glsl"

// Returns the sky that the ground mirrors. The ground's shade is laid over it later, so it is
// brighter than it will look. An overcast sky is mottled, and brightest overhead.
vec3 mirroredSky(vec3 direction) {
    const float CLEAR_SKY = 1.3, MOTTLE_TILES = 0.05, MOTTLING = 1.3;
    const vec2 OVERCAST_SKY = vec2(0.95, 1.7);  // These are at the horizon and overhead.
    float mottle = noiseAt(MOTTLE_TILES * direction.xy / (direction.z + 0.1)).g - 0.5;
    float overcast = mix(OVERCAST_SKY.x, OVERCAST_SKY.y, direction.z) * (1.0 + MOTTLING * mottle);
    return mix(CLEAR_SKY * skyLight(direction), overcast * diffuseDaylight(), feature_cover);
}

// Returns how far a point lies behind what the picture shows, and sets its place there.
float depthBehindScene(vec3 point, out vec2 share) {
    vec4 clip = clipPosition(point);
    share = clamp(0.5 * clip.xy / max(clip.w, 1e-6) + 0.5, 0.0, 0.999);
    return dot(point, viewForward()) - sceneDepthAt(ivec2(share * screenSize));
}

// Returns the colour of what a mirrored ray meets on the screen, with an alpha of 0 for nothing.
vec4 mirroredScene(vec3 point, vec3 direction, float depth) {
    const int STEPS = 14, HALVINGS = 4;
    const float FIRST_STEP = 0.04, GROWTH = 1.7, WALL_LIGHT = 0.6, HAZE_LIGHT = 0.85;
    float near = 0.0, far = FIRST_STEP * depth, behind = -1.0;
    vec2 share;
    for (int i = 0; i < STEPS && behind <= 0.0; i++) {
        near = far;
        far *= GROWTH;
        behind = depthBehindScene(point + direction * far, share) - 0.02 * far;
    }
    if (behind <= 0.0)
        return vec4(0.0);
    for (int i = 0; i < HALVINGS; i++) {
        float middle = 0.5 * (near + far);
        bool isBehind = depthBehindScene(point + direction * middle, share) > 0.0;
        near = isBehind ? near : middle;
        far = isBehind ? middle : far;
    }
    behind = depthBehindScene(point + direction * far, share);
    vec4 drawn = texelFetch(sceneColorTexture, ivec2(share * screenSize), 0);
    // A model is lit already.
    vec3 color = toLinear(drawn.rgb) * (drawn.a > 0.0 ? WALL_LIGHT * levelLight() : vec3(1.0));
    float passed = exp(-feature_extinction.x * far * metresPerUnit());
    color = mix(HAZE_LIGHT * diffuseDaylight(), color, passed);
    return vec4(color, 1.0) * fadeOut(0.3, 0.6, behind / far) * fadeOut(0.92, 0.999, share.y);
}

// Returns the slopes of the water's surface, which are fixed to the ground.
vec2 wrinkles(vec2 ground) {
    const float TILE_M = 4.0;
    float scale = exp2(-round(log2(TILE_M / metresPerUnit())));
    return noiseAt(fract(feature_anchor * scale) + ground * scale).ba - 0.5;
}

void main() {
    const float LEVEL_FROM = 0.96, LEVEL_FULL = 0.992;  // They are cosines of the slope.
    const float PUDDLE_DARKENING = 0.45, RIM_DARKENING = 0.3;
    const float LEAST_MIRROR = 0.15, MOST_MIRROR = 0.95, GLOSS = 0.6;
    const vec2 ROUGHNESS = vec2(0.075, 0.025);  // These are of the film and of a puddle.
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
    vec2 pool = level * puddleAt(ground.xy, rain, pixel_m);  // These are its water and its rim.
    float puddle = pool.x, glancing = 1.0 - abs(dot(view, normal));
    float fresnel = pow(glancing, 4.0);
    // A film of water is rough, so it shines in specks, and draws its reflections out in streaks.
    float grain = surfaceDetailNoise(feature_anchor, ground.xy, depth);
    float gloss = GLOSS * fresnel * (0.2 + 1.3 * grain) * normal.z * min(1.5 * rain, 1.0);
    gloss *= mix(0.3, 1.0, level) * (1.0 - 0.7 * pool.y);  // Water runs off a slope.
    vec2 tilt = mix(vec2(grain - 0.5), wrinkles(ground.xy), 0.5 + 0.5 * puddle);
    tilt *= mix(ROUGHNESS.x, ROUGHNESS.y, puddle);
    vec3 direction = vec3(view.xy + 0.15 * tilt.x * vec2(view.y, -view.x), abs(view.z));
    direction.z *= 1.0 + 6.0 * tilt.y;
    vec3 mirrored = mirroredSky(direction);
    if (level > 0.0 && (puddle > 0.0 || gloss > 0.01)) {
        vec4 met = mirroredScene(point, direction, depth) * level;
        mirrored = met.rgb + (1.0 - met.a) * mirrored;
    }
    float mirror = mix(gloss, mix(LEAST_MIRROR, MOST_MIRROR, fresnel), puddle);
    float darkening = mix(RIM_DARKENING * pool.y, PUDDLE_DARKENING, puddle);
    vec4 water = vec4(mirrored * mirror, mix(mirror, 1.0, darkening));
    float shown = fadeOut(0.4 * GLOSS_GONE_PIXEL_M, GLOSS_GONE_PIXEL_M, pixel_m);
    shown *= min(rain / SOAKING_RAIN, 1.0) * feature_color.a;
    writeVolume(water * shown, vec3(0.0), vec3(0.0));
}
