// The fog and cloud between the eye and something that hangs in the air.
#include "lib/view.glsl"

// Moving passes are laid over the still ones, so each puts back what should be in front of it.
vec4 blendAtop(vec4 front, vec4 color) { return vec4(color.rgb * (1.0 - front.a) + front.rgb * color.a, color.a); }

#ifdef MAP_VIEW
vec4 fogInFrontOf(vec2 pixel, float depth) { return vec4(0.0); }
#else
uniform sampler2D volumeTexture;
uniform sampler2D hazeDepthTexture;
uniform sampler2D cloudDepthTexture;

// Taken to be spread evenly, with the mean and the variance that these moments have.
float opticalDepthBefore(vec3 moments, float depth) {
    vec2 mean = moments.yz / (moments.x + 1e-12);
    float width = sqrt(12.0 * max(mean.y - mean.x * mean.x, 0.0)) + 0.01 * mean.x + 1e-6;
    float near = max(mean.x - 0.5 * width, 0.0);
    return moments.x * clamp((depth - near) / width, 0.0, 1.0);
}

// Premultiplied.
vec4 fogInFrontOf(vec2 pixel, float depth) {
    ivec2 coarse = clamp(ivec2(pixel / volumeStep), ivec2(0), textureSize(volumeTexture, 0) - 1);
    vec4 air = vec4(0.0), total = texelFetch(volumeTexture, coarse, 0);
    if (total.a > 0.0) {
        vec3 haze = texelFetch(hazeDepthTexture, coarse, 0).xyz, cloud = texelFetch(cloudDepthTexture, coarse, 0).xyz;
        float hidden = 1.0 - exp(-opticalDepthBefore(haze, depth) - opticalDepthBefore(cloud, depth));
        air = vec4(min(total.rgb / max(1.0 - exp(-haze.x - cloud.x), 1e-4), 1.5), 1.0) * hidden;
    }
    return air + (1.0 - air.a) * vec4(horizon, 1.0) * (1.0 - exp(-0.6 * hazePerUnit * depth));
}
#endif
