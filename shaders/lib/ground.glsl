// This file describes the surface that QGIS drew at this pixel, for effects that lie on it.
#include "lib/pixel.glsl"
#include "lib/noise.glsl"

// Returns noise around 0.5 that is fixed to the ground, and has detail at every distance.
// It blends two scales of the noise, a factor of four apart.
float surfaceDetailNoise(vec2 anchor_, vec2 fromAnchor, float depth) {
    const float TILE_PIXELS = 600.0;
    const vec2 WEIGHTS = vec2(0.45, 0.55);  // They mix the two finest channels.
    float level = log2(TILE_PIXELS * pixelSize(depth)) / 2.0, scale = exp2(-2.0 * floor(level));
    vec4 near = noiseAt(fract(anchor_ * scale) + fromAnchor * scale);
    vec4 far = noiseAt(fract(anchor_ * scale * 0.25) + fromAnchor * scale * 0.25);
    float fine = WEIGHTS.x * near.b + WEIGHTS.y * near.a;
    return mix(fine, WEIGHTS.x * far.b + WEIGHTS.y * far.a, fract(level));
}

#ifndef MAP_VIEW
#include "water/mask.glsl"

bool onWater() { return waterAt(screenPixel()).x > 0.0; }

// Returns a vector along the surface, from whichever side does not step over an edge.
vec3 drawnSurfaceTangent(float depth, ivec2 pixels) {
    // One side crosses an edge if its squared length is so much more.
    const float EDGE_RATIO = 4.0;
    ivec2 after = min(screenPixel() + pixels, ivec2(screenSize) - 1);
    ivec2 before = max(screenPixel() - pixels, 0);
    vec3 point = pointAt(screenPixel(), depth);
    vec3 ahead = pointAt(after, sceneDepthAt(after)) - point;
    vec3 behind = point - pointAt(before, sceneDepthAt(before));
    vec2 lengths = vec2(dot(ahead, ahead), dot(behind, behind));
    bool edgeAhead = lengths.x > EDGE_RATIO * lengths.y && lengths.y > 0.0;
    bool edgeBehind = lengths.y > EDGE_RATIO * lengths.x && lengths.x > 0.0;
    return edgeAhead ? behind : edgeBehind ? ahead : ahead + behind;
}

// Returns the normal that the surface would have without vertical exaggeration.
vec3 groundNormal(float depth, float metresPerUnit_) {
    const int STEP_PIXELS = 3;
    vec3 toMetres = vec3(vec2(metresPerUnit_), 1.0 / heightToScene.x);
    vec3 right = drawnSurfaceTangent(depth, ivec2(STEP_PIXELS, 0)) * toMetres;
    return normalize(cross(right, drawnSurfaceTangent(depth, ivec2(0, STEP_PIXELS)) * toMetres));
}
#endif
