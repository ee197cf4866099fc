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
#ifndef HALF_SIZE
    vec3 normal = drawnNormal(depth);
#endif
    if (above_m > 0.0) {
#ifdef HALF_SIZE
        vec3 normal = drawnNormal(depth);  // Bare ground does without it.
#endif
        float stray_m = STRAY_PIXELS * pixelSize(depth) / uprightScale * step(WALL_SINE, normal.z);
        vec2 seen = surfaceVisibility(point, normal);
        vec2 own = seen * vec2(max(dot(normal, toSun), 0.0), skyShareOn(normal));
        shares = mix(shares, own, clamp(2.0 * above_m / (stray_m + 1e-3) - 1.0, 0.0, 1.0));
    }
#ifndef HALF_SIZE
    shares *= mix(vec2(1.0), contactLight(point, depth, normal), refinement);
#endif
#endif
    // Under cloud, the sun's light comes from all over the sky.
    const float MOST_DIFFUSED = 0.85;
    shares.x = mix(shares.x, max(toSun.z, 0.0) * shares.y, MOST_DIFFUSED * overcast);
    return shares;
}

struct Shaded {
    vec3 light;
    float gain;  // About this share of the drawn colour is in it.
};

Shaded shadedSurface(vec4 drawn, vec3 point, float depth) {
    Shaded shaded = Shaded(toLinear(drawn.rgb), 1.0);
    bool isLit = false;
#ifdef OPAQUE
    isLit = drawn.a == 0.0;
#endif
#ifdef ALBEDO
    vec2 size = groundAlbedoStep * vec2(textureSize(groundAlbedoTexture, 0));
    vec2 uv = (vec2(screenPixel()) + 0.5 * groundAlbedoStep) / size;
    vec4 cover = textureLod(groundAlbedoTexture, uv, 0.0);
    shaded.gain = max(1.0 - cover.a, 0.0);
    shaded.light = cover.rgb * (isLit ? levelLight() : vec3(1.0)) + shaded.gain * shaded.light;
#endif
#ifdef LIGHTS
    if (!isLit) {
        vec2 shares = exposureAt(point, depth);
        vec3 light = directLight * shares.x + ambientLight * shares.y;
        shaded = Shaded(reflectedLight(shaded.light, light), shaded.gain * min(light.g, 1.0));
    }
#endif
#ifdef SKY
    vec3 passed = hazePassed(point);
    shaded.light = shaded.light * passed + hazeLight(normalize(point), passed);
    shaded.gain *= passed.g;
#endif
    return shaded;
}

Shaded shadedScene(vec4 drawn) {
    float depth = sceneDepth();
#ifdef OBJECTS
    vec3 point = pointAt(screenPixel(), depth);
#else
    // This is quicker, and up to a pixel off at half size.
    vec3 point = viewForward() * depth + acrossView * (isPerspective() ? depth : 1.0);
#endif
    Shaded shaded;
    float open = 0.0;  // This much of the background shows.
    if (depth < SKY_DEPTH) {
        shaded = shadedSurface(drawn, point, depth);
#ifdef SKY
        open = pastGroundsEdge(point, depth);
#endif
    } else {
        // Labels and glass leave no depth.
        open = fadeOut(0.02, 0.25, distance(drawn.rgb, background));
        vec3 light = mix(vec3(1.0), levelLight(), lightsGround * open);
        shaded = Shaded(toLinear(drawn.rgb) * light, light.g);
        open *= skyShare;
    }
#ifdef SKY
    if (open > 0.0) {
        shaded.light = mix(shaded.light, backgroundLight(normalize(point), overcast), open);
        shaded.gain *= 1.0 - open;
    }
#endif
    return shaded;
}
