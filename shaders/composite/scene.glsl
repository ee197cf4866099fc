// This file turns QGIS's picture into a lit scene under a sky. The picture's colours count as
// albedo, so open, level ground keeps them by day.
#include "lib/light.glsl"
#include "lib/srgb.glsl"
#include "composite/shape.glsl"
#include "sky/background.glsl"

in vec3 acrossView;
flat in float overcast;

#ifdef ALBEDO
uniform sampler2D groundAlbedoTexture;
uniform float groundAlbedoStep;
#endif

// Returns the shares of the direct light and of the sky's that fall on what the pixel shows.
vec2 exposureAt(vec3 point, float depth) {
    LightMap map = lightMapAt(point);
    vec2 shares = vec2(map.direct, map.sky);
#ifdef OBJECTS
    // The drawn terrain strays from the true one by this much, and is never as steep as a wall.
    const float STRAY_PIXELS = 2.5, WALL_SINE = 0.4;
    float above_m = lightMapHeight(point) - map.ceiling_m;
    if (above_m > 0.0) {
        vec3 normal = drawnNormal(point, depth);
        float stray_m = STRAY_PIXELS * pixelSize(depth) / uprightScale * step(WALL_SINE, normal.z);
        vec2 seen = surfaceVisibility(point, normal);
        vec2 own = seen * vec2(max(dot(normal, toSun), 0.0), skyShareOn(normal));
        shares = mix(shares, own, clamp(2.0 * above_m / (stray_m + 1e-3) - 1.0, 0.0, 1.0));
    }
#ifdef REFINES
    shares *= mix(vec2(1.0), contactLight(point, depth), refinement);
#endif
#endif
    // Under cloud, the sun's light comes from all over the sky.
    const float MOST_DIFFUSED = 0.85;
    shares.x = mix(shares.x, max(toSun.z, 0.0) * shares.y, MOST_DIFFUSED * overcast);
    return shares;
}

vec3 shadedSurface(vec4 drawn, vec3 point, float depth) {
    vec3 color = toLinear(drawn.rgb);
    bool isLit = false;
#ifdef OPAQUE
    isLit = drawn.a == 0.0;
#endif
#ifdef ALBEDO
    vec2 size = groundAlbedoStep * vec2(textureSize(groundAlbedoTexture, 0));
    vec2 uv = (gl_FragCoord.xy + 0.5 * (groundAlbedoStep - 1.0)) / size;
    vec4 cover = textureLod(groundAlbedoTexture, uv, 0.0);
    color = cover.rgb * (isLit ? levelLight() : vec3(1.0)) + (1.0 - cover.a) * color;
#endif
#ifdef LIGHTS
    if (!isLit) {
        vec2 shares = exposureAt(point, depth);
        color = reflectedLight(color, directLight * shares.x + ambientLight * shares.y);
    }
#endif
#ifdef SKY
    color = inHaze(vec4(color, 1.0), point).rgb;
#endif
    return color;
}

vec3 shadedScene() {
    float depth = sceneDepth();
    vec4 drawn = texelFetch(sceneColorTexture, screenPixel(), 0);
    vec3 forward = viewForward(), light = vec3(0.0);
    vec3 point = forward * depth + acrossView * (isPerspective() ? depth : 1.0);
    float open = 1.0;  // This much of the background shows.
    if (depth < SKY_DEPTH) {
        light = shadedSurface(drawn, point, depth);
        open = 0.0;
#ifdef SKY
        open = pastGroundsEdge(point, depth);
#endif
    } else {
        // Labels and glass leave no depth.
        open = fadeOut(0.02, 0.25, distance(drawn.rgb, background));
        light = toLinear(drawn.rgb) * mix(vec3(1.0), levelLight(), lightsGround * open);
        open *= skyShare;
    }
#ifdef SKY
    if (open > 0.0)
        light = mix(light, backgroundLight(normalize(point), overcast), open);
#endif
    return light;
}
