// Lightning's light on the cloud, the rain and the ground.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

flat in vec4 lamp;
flat in float brightness;

const vec3 FLASH = vec3(0.72, 0.78, 1.0);

float litAt(vec3 point, float reach) {
    vec3 offset = (point - lamp.xyz) / (reach * lamp.w);
    float near = 1.0 / (1.0 + dot(offset, offset));
    return near * near;
}

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec4 air = targetTexel(staticTexture, screenPixel());
    float closest = clamp(dot(lamp.xyz - ray.start, ray.step) / dot(ray.step, ray.step), 0.0, depth);
    vec3 ground = texelFetch(sceneColorTexture, screenPixel(), 0).rgb;
    // The air's alpha holds the storm's gloom too, which hides nothing from the flash.
    float scatters = min(air.g * 12.0, 1.0) * air.a;
    vec3 light = ground * ground * 1.6 * litAt(ray.start + ray.step * depth, 2.2) * (1.0 - scatters)
        + (0.1 + 2.2 * min(air.g, 0.25)) * scatters * litAt(ray.start + ray.step * closest, 1.3);
    fragColor = vec4(FLASH * light * brightness * opacity, 0.0);
}
