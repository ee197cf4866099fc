// This pass lights a model or a built-in solid that moves.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "model/material.glsl"

uniform float hiddenOpacity;

in vec3 normal;
flat in vec4 color;
flat in float tolerance;

void main() {
    const float LEAST_ALPHA = 0.01, OCTAVES_OF_DEPTH = 64.0;
    const float NIGHT_LIGHT = 0.16;  // What moves keeps this much of its colour in the dark.
    vec3 toEye = isPerspective() ? -normalize(position) : -viewForward();
    vec3 face = normalize(cross(dFdx(position), dFdy(position)));
    vec3 facing = face;
    if (dot(normal, normal) > 1e-6)
        facing = normalize(normal) * (dot(normal, face) < 0.0 ? -1.0 : 1.0);
    seenOfSunAndSky = surfaceVisibility(position, facing);
#if BUILT_IN
    const float ROUGHNESS = 0.4, SHEEN = 0.05, NIGHT_GLOW = 3.0;
    vec3 albedo = mix(0.85 * color.rgb, baseColor.rgb, baseColor.a);
    vec4 surface = vec4(reflectedLight(albedo, daylight(facing)), 1.0);
    surface.rgb += SHEEN * reflection(facing, toEye, ROUGHNESS);
    albedo *= mix(NIGHT_GLOW, 1.0, baseColor.a);
#else
    vec4 surface = shaded(facing, toEye, true);
    vec3 albedo = baseAt(vec2(0.0)).rgb;
#endif
    surface.rgb += NIGHT_LIGHT * darkness * (0.4 + 0.6 * dot(facing, toEye)) * albedo * surface.a;
    float depth = dot(position, viewForward());
    float shown = max(inFrontOfScene(depth - tolerance), hiddenOpacity) * color.a * opacity;
    if (surface.a * shown < LEAST_ALPHA)
        discard;
    fragColor = blendAtop(fogInFrontOf(vec2(screenPixel()), depth), surface) * shown;
#ifndef MAP_VIEW
    gl_FragDepth = 0.5 + sign(depth) * log2(1.0 + abs(depth)) / OCTAVES_OF_DEPTH;
#endif
}
