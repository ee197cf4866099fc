// This pass adds lightning's light to the cloud, the rain and the ground. The numbers set the look.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

flat in vec4 lamp;
flat in float brightness;

const vec3 FLASH_COLOR = vec3(0.72, 0.78, 1.0);
const float GROUND_GAIN = 1.6;
const float GROUND_REACH = 2.2, FOG_REACH = 1.3;  // They are multiples of the bolt's height.

float litAt(vec3 point, float reach) {
    vec3 offset = (point - lamp.xyz) / (reach * lamp.w);
    float near = 1.0 / (1.0 + dot(offset, offset));
    return near * near;
}

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec4 fog = targetTexel(staticTexture, screenPixel());
    float closest = clamp(
        dot(lamp.xyz - ray.start, ray.step) / dot(ray.step, ray.step), 0.0, depth);
    vec3 ground = texelFetch(sceneColorTexture, screenPixel(), 0).rgb;
    // The fog's alpha holds the storm's gloom too, which hides nothing from the flash.
    float scatters = min(fog.g * 12.0, 1.0) * fog.a;
    vec3 onGround = ground * ground * GROUND_GAIN
        * litAt(ray.start + ray.step * depth, GROUND_REACH);
    float fogAlbedo = 0.1 + 2.2 * min(fog.g, 0.25);
    float inFog = fogAlbedo * scatters * litAt(ray.start + ray.step * closest, FOG_REACH);
    vec3 light = onGround * (1.0 - scatters) + inFog;
    fragColor = vec4(FLASH_COLOR * light * brightness * opacity, 0.0);
}
