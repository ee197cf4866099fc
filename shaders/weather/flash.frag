// This pass adds lightning's light to the cloud, the rain and the ground. The numbers set the look.
#include "lib/lamp.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

flat in vec4 lamp;
flat in vec3 channel;
flat in float brightness;

const vec3 FLASH_COLOR = vec3(0.62, 0.66, 1.0);
const float GROUND_GAIN = 1.2, FOG_GAIN = 1.5;
// A flash looks brighter to an eye that is used to the dark.
const float DAY_GAIN = 0.6, NIGHT_GAIN = 0.75;
const float GROUND_REACH = 1.5, FOG_REACH = 0.5;  // They are multiples of the strike's glow.

float litAt(vec3 point, vec3 source, float reach) {
    vec3 offset = (point - source) / (reach * lamp.w);
    float near = 1.0 / (1.0 + dot(offset, offset));
    return near * near;
}

// Returns the light on the ground, whose slopes face the bolt or turn away from it.
float onGround(float depth) {
    const float FROM_CLOUD = 0.5;  // The lit cloud gives this share, from all above.
    vec3 point = pointAt(screenPixel(), depth);
    vec3 normal = cross(dFdx(point), dFdy(point));
    vec3 toBolt = normalize(lamp.xyz - point);
    float facing = max(dot(normal, toBolt), 0.0) / (length(normal) + 1e-20);
    return GROUND_GAIN * mix(facing, 1.0, FROM_CLOUD) * litAt(point, lamp.xyz, GROUND_REACH);
}

// Returns the mean depth of the rain and the cloud in a texel.
float fogDepth(vec3 haze, vec3 cloud) {
    vec3 moments = haze + cloud * exp(-haze.x);
    return moments.y / (moments.x + 1e-9);
}

// Returns how far the cloud at this pixel lies behind the cloud around it.
float recess(float depth) {
    const int TAPS = 8;
    const float RADIUS = 0.1, DEEPEST = 0.12;  // They are shares of the strike's glow.
    float radius_px = RADIUS * lamp.w * pixelRatio / pixelSize(depth), sum = 0.0;
    radius_px = min(radius_px, 0.05 * screenSize.y);
    for (int i = 0; i < TAPS; i++) {
        float angle = 2.4 * float(i), out_px = radius_px * sqrt((float(i) + 0.5) / float(TAPS));
        vec2 pixel = max(gl_FragCoord.xy + out_px * vec2(cos(angle), sin(angle)), 0.0);
        vec3 cloud = targetTexel(cloudDepthTexture, ivec2(pixel / volumeStep)).xyz;
        float around = mix(depth, cloud.y / (cloud.x + 1e-9), min(cloud.x, 1.0));
        sum += clamp((depth - around) / (DEEPEST * lamp.w), -1.0, 1.0);
    }
    return sum / float(TAPS);
}

// Returns the light that the rain and the cloud send on. It comes from the top of the bolt, and
// from its channel within the cloud. That shines out of the clefts, and leaves the billows dark.
float inFog(vec4 fog, vec3 haze, vec3 cloud) {
    const float USUAL_SHADE = 0.25, CLEFTS = 1.6, INNER = 0.75, AFTERGLOW = 0.035, IN_RAIN = 0.55;
    float depth = fogDepth(haze, cloud), cloudy = (1.0 - exp(-cloud.x)) * exp(-haze.x);
    vec3 point = pointAt(screenPixel(), depth);
    float shade = fog.g / (levelLight().g * USUAL_SHADE);
    shade /= 0.7 + 0.3 * shade;
    float outer = litAt(point, lamp.xyz, FOG_REACH) + AFTERGLOW * litAt(point, lamp.xyz, 2.0);
    float light = outer * shade * mix(IN_RAIN, 1.0, cloudy);
    if (cloudy > 0.01) {
        float inner = INNER * litAt(point, channel, FOG_REACH) * cloudy;
        light += inner * exp(CLEFTS * recess(cloud.y / cloud.x));
    }
    // It hardly shows on what the sun has already made white.
    return FOG_GAIN * light * fadeOut(0.0, 0.8, fog.g);
}

void main() {
    // The four nearest texels even out the march's jitter.
    ivec2 first = ivec2((gl_FragCoord.xy - 0.5) / volumeStep);
    vec4 fog = vec4(0.0);
    vec3 haze = vec3(0.0), cloud = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 texel = first + ivec2(i & 1, i >> 1);
        fog += 0.25 * targetTexel(volumeTexture, texel);
        haze += 0.25 * targetTexel(hazeDepthTexture, texel).xyz;
        cloud += 0.25 * targetTexel(cloudDepthTexture, texel).xyz;
    }
    float depth = sceneDepth(), seen = exp(-haze.x - cloud.x) * float(depth < SKY_DEPTH);
    vec3 light = lampOnSurface(vec3(onGround(depth) * seen)).rgb;
    if (fog.g > 0.0)
        light += inFog(fog, haze, cloud);
    float gain = mix(DAY_GAIN, NIGHT_GAIN, darkness) * brightness * opacity;
    fragColor = vec4(FLASH_COLOR * light * gain, 0.0);
}
