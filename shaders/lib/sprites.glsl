// This file blends the sprites of particles into the scene.
#include "lib/pixel.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

// Returns the share of a particle that shows. It fades over `soft` in front of a surface.
float softParticleFade(float depth, float soft) {
#ifdef MAP_VIEW
    return 1.0;
#else
    return clamp((sceneDepth() - depth) / soft, 0.0, 1.0);
#endif
}

// Returns about 1 where the sky or hazy, distant ground lies behind a particle, and else little.
float skyBehind(float depth) {
    const float LEAST = 0.15, FAR_RATIO = 40.0;
    return clamp(sceneDepth() / (FAR_RATIO * abs(depth) + 1e-6), LEAST, 1.0);
}

// Returns a particle's premultiplied light as it reaches the eye, at the layer's opacity.
vec4 behindFog(float depth, vec4 light) {
    // Fog is dithered over two by two texels, or four by four pixels. Reading the same two of each
    // four, whose errors cancel, keeps that checker out of the particles.
    vec2 block = vec2(screenPixel() & ~3);
    vec4 fog = fogInFrontOf(block, depth);
#ifndef MAP_VIEW
    if (fog.a > 0.0 && textureSize(volumeTexture, 0).x > 1)
        fog = 0.5 * (fog + fogInFrontOf(block + vec2(0.0, 2.0), depth));
#endif
    return blendAtop(fog, light) * opacity;
}
