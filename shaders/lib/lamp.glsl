// This file lets a fragment shader light the scene's surfaces, as a fire or a flash does.
#include "lib/light.glsl"
#include "lib/pixel.glsl"
#include "lib/srgb.glsl"

// Returns the unlit colour of the ground, building or model at this pixel.
vec3 surfaceAlbedo() {
    vec4 drawn = texelFetch(sceneColorTexture, screenPixel(), 0);
    vec3 color = toLinear(drawn.rgb);
    return drawn.a > 0.0 ? color : min(color / levelLight(), 1.0);  // A model is lit already.
}

// Returns the colour to write for light that falls on that surface. Its alpha of 0 adds it.
vec4 lampOnSurface(vec3 light) {
    const float LEAST_ALBEDO = 0.03;  // Even a black map shows some of the light.
    return vec4(max(surfaceAlbedo(), LEAST_ALBEDO) * light, 0.0);
}
