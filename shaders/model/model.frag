// This pass draws a model in one of its looks. The numbers here are chosen for the look.
#if defined(SOLID) && !defined(SEE_THROUGH) && !defined(MAP_VIEW)
#define IS_OPAQUE
#endif
#include "lib/opaque_output.glsl"
#include "lib/time.glsl"
#include "model/columns.glsl"
#include "model/material.glsl"

in vec3 normal, fromEdges, local;
in float height;

const float DEPTH_BIAS = 1e-4;  // It is a share of the depth.

// This describes the point of the model that the pixel shows.
struct Fragment {
    vec3 facing;  // This is the normal on the side toward the eye.
    vec3 toEye;
    float depth;
    float line;  // A wireframe's line covers this share of the pixel.
    bool isLit;
};

// Each of an edge's two faces draws half of its line.
float wireCover() {
    const float LEAST_TINGE = 0.35;
    float width = feature_line_px * pixelRatio;
    vec3 right = dFdx(fromEdges), up = dFdy(fromEdges);
    vec3 perPixel = sqrt(right * right + up * up) + 1e-9;
    vec3 pixels = fromEdges / perPixel;
    // A face too small to show its edges takes only a tinge of them.
    float room = clamp(
        0.25 / (max(max(perPixel.x, perPixel.y), perPixel.z) * width), LEAST_TINGE, 1.0);
    float nearest = min(min(pixels.x, pixels.y), pixels.z);
    return clamp(0.5 * width + 0.5 - nearest, 0.0, min(width, 1.0)) * room * feature_line_color.a;
}

Fragment currentFragment() {
    vec3 toEye = isPerspective() ? -normalize(position) : -viewForward();
    float depth = dot(position, viewForward());
    bool hasNormal = dot(normal, normal) > 0.0;
#if CORNERS == 3
    vec3 face = normalize(cross(dFdx(position), dFdy(position)));
    vec3 facing = hasNormal ? normalize(normal) * (dot(normal, face) < 0.0 ? -1.0 : 1.0) : face;
    return Fragment(facing, toEye, depth, wireCover(), true);
#else
    // A line or a point comes forward, so that it shows on a face that it lies in.
    depth -= min(pixelSize(depth), 0.5 * abs(depth));
    vec3 facing = hasNormal ? normalize(normal) : toEye;
    return Fragment(facing, toEye, depth, feature_line_color.a, hasNormal);
#endif
}

vec4 fogged(vec4 color, float depth) {
    return blendAtop(fogInFrontOf(vec2(screenPixel()), depth), color);
}

// Returns the alpha of a look that hides nothing, and may lie on a surface that QGIS drew.
float overlayAlpha(float depth) {
    return inFrontOfScene(depth - 2.0 * pixelSize(depth) - DEPTH_BIAS * abs(depth)) * opacity;
}

#ifdef TEXTURED_WATER
#include "model/rippling.glsl"
#endif

#if defined(SOLID)
// A see-through material is drawn twice: its opaque pixels among the solids, and then the rest.
void draw(Fragment at) {
    seenOfSunAndSky = surfaceVisibility(position, at.facing);
#ifdef TEXTURED_WATER
    vec4 surface = rippling(at.facing, at.toEye);
    bool isOpaque = baseAt(vec2(0.0)).a >= OPAQUE_ALPHA;
#else
    vec4 surface = shaded(at.facing, at.toEye, at.isLit) * vec4(feature_color.rgb, 1.0);
    bool isOpaque = surface.a >= OPAQUE_ALPHA;
#endif
#ifdef WIRED
    surface = mix(surface, vec4(feature_line_color.rgb, 1.0), at.line);
#endif
#ifdef SEE_THROUGH
    float shown = inFrontOfScene(at.depth - DEPTH_BIAS * abs(at.depth)) * opacity * feature_color.a;
    fragColor = fogged(surface * (isOpaque ? 0.0 : shown), at.depth);
#else
    if (!isOpaque)
        discard;
#ifdef IS_OPAQUE
    vec3 behind = toLinear(texelFetch(sceneColorTexture, screenPixel(), 0).rgb);
    behind *= mix(vec3(1.0), levelLight(), lightsGround);
    writeOpaque(mix(behind, surface.rgb, opacity * feature_color.a), at.depth);
#else
    fragColor = vec4(surface.rgb, 1.0) * feature_color.a;
#endif
#endif
}
#elif defined(WIREFRAME)
void draw(Fragment at) {
    fragColor = vec4(feature_line_color.rgb, 1.0) * at.line * overlayAlpha(at.depth);
}
#elif defined(HOLOGRAM)
#include "model/hologram.glsl"

void draw(Fragment at) {
    fragColor = fogged(hologram(at.facing, at.toEye, at.line) * overlayAlpha(at.depth), at.depth);
}
#else
void draw(Fragment at) {
    seenOfSunAndSky = visibilityAt(position);
    vec4 surface = rippling(at.facing, at.toEye) * feature_color.a;
    fragColor = fogged(surface * overlayAlpha(at.depth), at.depth);
}
#endif

void main() {
    shareColumns();
    draw(currentFragment());
}
