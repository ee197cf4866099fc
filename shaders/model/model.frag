#if (defined(TEXTURED) || defined(WIRED)) && !defined(SEE_THROUGH) && !defined(MAP_VIEW)
#define IS_OPAQUE
#endif
#include "lib/opaque_output.glsl"
#include "lib/features.glsl"
#include "lib/time.glsl"
#ifdef TEXTURED_WATER
#include "lib/noise.glsl"
#endif
#include "lib/output.glsl"
#include "model/material.glsl"

in vec3 normal, fromEdges, local;
in float height;

// The share of the pixel that a line covers. Each of an edge's two faces draws half of it.
float wire() {
    float width = feature_line_px * pixelRatio;
    vec3 perPixel = sqrt(dFdx(fromEdges) * dFdx(fromEdges) + dFdy(fromEdges) * dFdy(fromEdges)) + 1e-9;
    vec3 pixels = fromEdges / perPixel;
    // A face too small to show its edges takes only a tinge of them.
    float room = clamp(0.25 / (max(max(perPixel.x, perPixel.y), perPixel.z) * width), 0.35, 1.0);
    float covered = clamp(0.5 * width + 0.5 - min(min(pixels.x, pixels.y), pixels.z), 0.0, min(width, 1.0));
    return covered * room * feature_line_color.a;
}

void main() {
    vec3 toEye = isPerspective() ? -normalize(position) : -viewForward();
    float depth = dot(position, viewForward());
    bool hasNormal = dot(normal, normal) > 0.0;
#if CORNERS == 3
    vec3 face = normalize(cross(dFdx(position), dFdy(position)));
    vec3 facing = hasNormal ? normalize(normal) * (dot(normal, face) < 0.0 ? -1.0 : 1.0) : face;
    float line = wire();
#else
    vec3 facing = hasNormal ? normalize(normal) : toEye;
    float line = feature_line_color.a;
    depth -= min(pixelSize(depth), 0.5 * abs(depth));  // so that it shows on a face that it lies in
#endif
#if defined(TEXTURED) || defined(WIRED)
    vec4 surface = shaded(facing, toEye, CORNERS == 3 || hasNormal) * vec4(feature_color.rgb, 1.0);
    bool isOpaque = surface.a >= OPAQUE_ALPHA;
#ifdef WIRED
    surface = mix(surface, vec4(feature_line_color.rgb, 1.0), line);
#endif
    // A see-through material is drawn twice: its opaque pixels among the solids, then the rest.
#ifdef SEE_THROUGH
    float shown = isOpaque ? 0.0 : inFrontOfScene(depth - 1e-4 * abs(depth)) * opacity * feature_color.a;
    fragColor = blendAtop(fogInFrontOf(vec2(screenPixel()), depth), surface * shown);
#else
    if (!isOpaque)
        discard;
#ifdef IS_OPAQUE
    vec3 behind = toLinear(texelFetch(sceneColorTexture, screenPixel(), 0).rgb);
    writeOpaque(mix(behind, surface.rgb, opacity * feature_color.a), depth);
#else
    fragColor = vec4(surface.rgb, 1.0) * feature_color.a;
#endif
#endif
#else
    float shown = inFrontOfScene(depth - 2.0 * pixelSize(depth) - 1e-4 * abs(depth)) * opacity;
#if defined(WIREFRAME)
    fragColor = vec4(feature_line_color.rgb, 1.0) * line * shown;
#elif defined(HOLOGRAM)
    float behindScan = fract(cycle(1.0 / feature_scan_s) - 0.98 * height), rim = 1.0 - abs(dot(facing, toEye));
    float glow = 0.05 + 0.22 * rim * rim + 0.3 * line + 0.25 * exp(-9.0 * behindScan);
    glow *= 0.85 + 0.15 * sin(1.6 * gl_FragCoord.y);
    float scan = 1.0 - smoothstep(0.0, 0.015 + 1.5 * fwidth(height), behindScan);
    vec3 scanLight = mix(feature_line_color.rgb, vec3(1.0), 0.5) * scan * step(1e-6, fwidth(height));
    fragColor = vec4(feature_line_color.rgb * glow + scanLight, 0.16) * shown;
#else
    // Two sheets of ripples drift downwind, and bend the texture under them.
    vec2 drift = 0.15 * feature_wind_m_s + vec2(0.1, 0.03);
    vec2 slope = noiseAt(local.xy / 16.0 - vec2(cycle(drift.x / 16.0), cycle(drift.y / 16.0))).ba
        + noiseAt(local.yx / 64.0 - vec2(cycle(drift.y / 40.0), cycle(drift.x / 40.0))).ab - 1.0;
    facing = normalize(facing + vec3(0.3 * slope, 0.0));
    vec4 base = baseAt(0.012 * slope) * vec4(feature_color.rgb, 1.0);
    float grazing = 1.0 - abs(dot(facing, toEye)), reflected = 0.02 + 0.98 * pow(grazing, 5.0);
    float glint = pow(max(dot(facing, normalize(toEye + toSun)), 0.0), 300.0);
    vec4 color = vec4(base.rgb * daylight(facing), 1.0) * base.a * feature_color.a;
    color = mix(color, vec4(skyLight(reflect(-toEye, facing)), 1.0), reflected);
    fragColor = mix(color, vec4(sunlight, 1.0), glint) * shown;
#endif
#if !defined(WIREFRAME) && !defined(MAP_VIEW)
    fragColor = blendAtop(fogInFrontOf(vec2(screenPixel()), depth), fragColor);
#endif
#endif
}
