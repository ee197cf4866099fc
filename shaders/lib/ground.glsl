// The surface that QGIS drew at this pixel, for what lies on it.
#include "lib/pixel.glsl"
#include "lib/noise.glsl"

// Noise around 0.5 that is fixed to the ground, and has detail at every distance.
float surfaceDetailNoise(vec2 anchor_, vec2 fromAnchor, float depth) {
    float level = log2(600.0 * pixelSize(depth)) / 2.0, scale = exp2(-2.0 * floor(level));
    vec4 near = noiseAt(fract(anchor_ * scale) + fromAnchor * scale);
    vec4 far = noiseAt(fract(anchor_ * scale * 0.25) + fromAnchor * scale * 0.25);
    return mix(0.45 * near.b + 0.55 * near.a, 0.45 * far.b + 0.55 * far.a, fract(level));
}

#ifndef MAP_VIEW
uniform sampler2D waterGBuffer;

bool onWater() { return targetTexel(waterGBuffer, screenPixel()).x > 0.0; }

// From here to the surface a few pixels along, on whichever side does not step over an edge.
vec3 drawnSurfaceTangent(float depth, ivec2 pixels) {
    ivec2 last = ivec2(screenSize) - 1, after = min(screenPixel() + pixels, last), before = max(screenPixel() - pixels, 0);
    vec2 depths = vec2(sceneDepthAt(after), sceneDepthAt(before));
    vec3 here = pointAt(screenPixel(), depth), ahead = pointAt(after, depths.x) - here, behind = here - pointAt(before, depths.y);
    vec2 lengths = vec2(dot(ahead, ahead), dot(behind, behind));
    return lengths.x > 4.0 * lengths.y && lengths.y > 0.0 ? behind : lengths.y > 4.0 * lengths.x && lengths.x > 0.0 ? ahead : ahead + behind;
}

// Of the true ground, without exaggeration.
vec3 groundNormal(float depth, float metresPerUnit_) {
    vec3 toMetres = vec3(vec2(metresPerUnit_), 1.0 / heightToScene.x);
    return normalize(cross(drawnSurfaceTangent(depth, ivec2(3, 0)) * toMetres, drawnSurfaceTangent(depth, ivec2(0, 3)) * toMetres));
}
#endif
