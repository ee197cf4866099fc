// This file gives a river its streaks, rapids and banks. The numbers are chosen for the look.
#include "water/patches.glsl"
#include "water/lighting.glsl"

struct Reach {
    float grade;  // The river falls so far for each metre.
    float side;   // It is 1 on the left half of a river drawn as a line, -1 on its right, else 0.
};

// It takes derivatives, so call it outside any branch.
Reach reachAtPixel() {
#ifndef FLOWS
    return Reach(0.0, 0.0);
#else
    vec3 point = pointAt(screenPixel(), course.w), right = dFdx(point), up = dFdy(point);
    vec3 normal = cross(right, up);
    vec2 flow = normalize(course.xy), leftward = vec2(-flow.y, flow.x);
    float fall = abs(dot(normal.xy, flow)) / (abs(normal.z) + 1e-12);
    // This is how the share of the way to mid-stream changes toward the left.
    vec2 onScreen = vec2(leftward.x * up.y - leftward.y * up.x,
        leftward.y * right.x - leftward.x * right.y) * sign(normal.z);
    float inward = dot(onScreen, vec2(dFdx(course.z), dFdy(course.z)));
    return Reach(fall / (heightToScene.x * metresPerUnit()), -sign(inward));
#endif
}

// Returns how often a pattern must repeat in the sea's tile, to span about so many widths.
float repeatsFor(float widths) {
    return powerOfTwo(round(log2(tileSize_m() / (widths * feature_width_m))));
}

// Smooth and rough water form streaks that follow the banks.
Patches currentPatches(vec2 fromEye, float pixel_m, float shore_m) {
    vec4 bends = patternsAt(fromEye, repeatsFor(24.0), 0.0);
    vec4 eddies = patternsAt(fromEye, repeatsFor(3.0), 0.0);
    vec2 shown = 1.0 - smoothstep(vec2(0.2, 0.02), vec2(0.8, 0.1), vec2(pixel_m / feature_width_m));
    float ragged = (eddies.a - 0.5) * shown.y;
    float across = shore_m / (2.5 * feature_width_m) + 0.05 * bends.a + 0.01 * ragged;
    float streaks = textureLod(waterPatterns, vec2(0.03 * bends.r, across), 0.0).r;
    streaks = mix(0.5, streaks, shown.y);
    float roughness = exp2(4.0 * (streaks - 0.5) + 1.5 * (bends.a - 0.5) * shown.x + 2.0 * ragged);
    float lines = smoothstep(0.55, 0.9, streaks) * smoothstep(0.3, 0.7, bends.r);
    return Patches(roughness, 0.5 + 0.5 * (bends.a - 0.5) * shown.x + 0.4 * ragged, lines);
}

// Returns how far a bar of gravel reaches in from the bank. Each bank has bars of its own.
float barWidth_m(vec2 fromEye, float pixel_m, Reach reach, float silt) {
    const float WIDEST = 0.3, NARROWEST = 0.02;  // They are shares of the river's width.
    vec2 uv = textureUv(fromEye, repeatsFor(50.0)) + 0.25 * reach.side;
    float bar = smoothstep(0.2, 0.9, textureLod(waterPatterns, uv, 0.0).a + 0.25 * (silt - 0.5));
    float bar_m = feature_width_m * (NARROWEST * 2.0 * silt + WIDEST * bar * abs(reach.side));
    return bar_m * (1.0 - smoothstep(0.15, 0.5, pixel_m / feature_width_m));
}

// Returns the bank `dry_m` from the water: dark where wet, then bare gravel, then overgrown.
vec4 riverBank(float shore_m, float dry_m, Patches patches, WaterLight light) {
    const vec3 GRAVEL = vec3(0.27, 0.255, 0.22);
    const float OVERGROWN_DARKENING = 0.12;
    float back = shore_m / (shore_m + max(dry_m, 0.0) + 0.04 * feature_width_m);
    float bare = 0.9 * smoothstep(0.2, 0.6, back + 1.2 * (patches.silt - 0.5));
    float dryness = smoothstep(0.0, 0.04 * feature_width_m, dry_m);
    vec3 gravel = GRAVEL * mix(0.3, 0.6 + 0.8 * patches.silt, dryness);
    return mix(vec4(0.0, 0.0, 0.0, mix(0.45, OVERGROWN_DARKENING, dryness)),
        vec4(gravel * mattLight(light, vec3(0.0, 0.0, 1.0)), 1.0), bare);
}
