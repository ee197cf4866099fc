// This file finds the fog and cloud between the eye and a point at any depth.
#include "lib/view.glsl"

// Lays `front` over `color` only where that covers the pixel: Porter and Duff's "atop".
// Moving passes are drawn over still ones, so each puts back what should be in front of it.
vec4 blendAtop(vec4 front, vec4 color) {
    return vec4(color.rgb * (1.0 - front.a) + front.rgb * color.a, color.a);
}

#ifdef MAP_VIEW
vec4 volumesInFrontOf(vec2 pixel, float depth) { return vec4(0.0); }
vec4 fogInFrontOf(vec2 pixel, float depth) { return vec4(0.0); }
#else
uniform sampler2D volumeTexture;
uniform sampler2D hazeDepthTexture;
uniform sampler2D cloudDepthTexture;

// The fog is taken to be one even slab with the mean and the variance of these moments.
// An even distribution's width is sqrt(12 * variance).
float opticalDepthBefore(vec3 moments, float depth) {
    vec2 mean = moments.yz / (moments.x + 1e-12);
    float width = sqrt(12.0 * max(mean.y - mean.x * mean.x, 0.0)) + 0.01 * mean.x + 1e-6;
    float near = max(mean.x - 0.5 * width, 0.0);
    return moments.x * clamp((depth - near) / width, 0.0, 1.0);
}

// Returns the premultiplied colour of the fog and cloud in front of a depth.
vec4 volumesInFrontOf(vec2 pixel, float depth) {
    const float BRIGHTEST = 1.5;
    ivec2 coarse = clamp(ivec2(pixel / volumeStep), ivec2(0), textureSize(volumeTexture, 0) - 1);
    vec4 fog = vec4(0.0), total = texelFetch(volumeTexture, coarse, 0);
    if (total.a > 0.0) {
        vec3 haze = texelFetch(hazeDepthTexture, coarse, 0).xyz;
        vec3 cloud = texelFetch(cloudDepthTexture, coarse, 0).xyz;
        float opticalDepth = opticalDepthBefore(haze, depth) + opticalDepthBefore(cloud, depth);
        vec3 color = min(total.rgb / max(1.0 - exp(-haze.x - cloud.x), 1e-4), BRIGHTEST);
        fog = vec4(color, 1.0) * (1.0 - exp(-opticalDepth));
    }
    return fog;
}

// Returns that colour with the clear air's haze.
vec4 fogInFrontOf(vec2 pixel, float depth) {
    const float HAZE_SHARE = 0.6;  // It stands for the thinning of clear air with height.
    vec4 fog = volumesInFrontOf(pixel, depth);
    float hazeAlpha = 1.0 - exp(-HAZE_SHARE * hazePerUnit * depth);
    return fog + (1.0 - fog.a) * vec4(horizon, 1.0) * hazeAlpha;
}
#endif
