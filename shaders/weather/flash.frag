// This pass adds lightning's light to the cloud, the rain and the ground. The numbers set the look.
#include "lib/lamp.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

flat in vec4 lamp;
flat in float brightness;

const vec3 FLASH_COLOR = vec3(0.62, 0.68, 1.0);
const float GROUND_GAIN = 1.2, FOG_GAIN = 0.85;
// A flash looks brighter to an eye that is used to the dark.
const float DAY_GAIN = 0.6, NIGHT_GAIN = 0.75;
const float GROUND_REACH = 1.7, FOG_REACH = 0.85;  // They are multiples of the strike's glow.

float litAt(vec3 point, float reach) {
    vec3 offset = (point - lamp.xyz) / (reach * lamp.w);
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
    return GROUND_GAIN * mix(facing, 1.0, FROM_CLOUD) * litAt(point, GROUND_REACH);
}

// Returns the light that the rain and the cloud send on. The billows keep their shading.
float inFog(vec4 fog, vec3 haze, vec3 cloud) {
    const float USUAL_SHADE = 0.25;
    vec3 moments = haze + cloud * exp(-haze.x);
    float shade = fog.g / (levelLight().g * USUAL_SHADE);
    shade /= (0.7 + 0.3 * shade);
    vec3 point = pointAt(screenPixel(), moments.y / (moments.x + 1e-9));
    // It hardly shows on what the sun has already made white.
    return FOG_GAIN * shade * fadeOut(0.0, 0.8, fog.g) * litAt(point, FOG_REACH);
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
    vec3 light = lampOnSurface(vec3(onGround(depth) * seen)).rgb + inFog(fog, haze, cloud);
    float gain = mix(DAY_GAIN, NIGHT_GAIN, darkness) * brightness * opacity;
    fragColor = vec4(FLASH_COLOR * light * gain, 0.0);
}
