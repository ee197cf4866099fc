// This file reads the shape of what QGIS drew from the depths around a pixel.
#include "lib/light.glsl"
#include "lib/pixel.glsl"

float depthNear(ivec2 offset) {
    return sceneDepthAt(clamp(screenPixel() + offset, ivec2(0), ivec2(screenSize) - 1));
}

vec3 inMetres(vec3 offset) { return vec3(offset.xy * metresPerMapUnit, offset.z / uprightScale); }

// Returns how far the depth is off the straight line through two others. It is 0 on a plane.
float bend(float depth, float first, float second) {
    return isPerspective() ? abs(1.0 / first + 1.0 / second - 2.0 / depth) * depth * depth
        : abs(first + second - 2.0 * depth);
}

// Returns whether the pixel lies on an outline or a crease.
bool isOnEdge() {
    const float LEAST_PIXELS = 0.4;
    float depth = sceneDepth();
    float most = max(
        bend(depth, depthNear(ivec2(1, 0)), depthNear(ivec2(-1, 0))),
        bend(depth, depthNear(ivec2(0, 1)), depthNear(ivec2(0, -1))));
    float noise = depth < SKY_DEPTH ? depthError(depth) : 0.0;
    return most > LEAST_PIXELS * pixelSize(depth) / pixelRatio + noise;
}

// Returns a vector along the surface. It spans all of the nearest steps that carry on as one
// plane, because far depths are so coarsely rounded that a single step would be noisy.
vec3 drawnTangent(float depth, ivec2 axis) {
    vec2 ahead = vec2(depthNear(axis), depthNear(2 * axis));
    vec2 behind = vec2(depthNear(-axis), depthNear(-2 * axis));
    float noise = depthError(depth), here = bend(depth, ahead.x, behind.x);
    vec2 bends = vec2(bend(ahead.x, depth, ahead.y), bend(behind.x, depth, behind.y));
    bends = mix(bends, vec2(SKY_DEPTH), greaterThanEqual(vec2(ahead.x, behind.x), vec2(SKY_DEPTH)));
    ivec2 steps = 2 * ivec2(lessThan(bends, vec2(noise)));  // ahead, and behind
    if (here < noise)
        steps = max(steps, 1);
    else
        steps = bends.x < bends.y ? ivec2(max(steps.x, 1), 0) : ivec2(0, max(steps.y, 1));
    float last = steps.x > 1 ? ahead.y : steps.x > 0 ? ahead.x : depth;
    float first = steps.y > 1 ? behind.y : steps.y > 0 ? behind.x : depth;
#ifndef HALF_SIZE
    const float NOISY_PIXELS = 0.1;
    if (noise > NOISY_PIXELS * pixelSize(depth)) {
        vec2 far = vec2(depthNear(4 * axis), depthNear(-4 * axis));
        bvec2 reaches = bvec2(
            steps.x > 1 && bend(last, depth, far.x) < noise,
            steps.y > 1 && bend(first, depth, far.y) < noise);
        steps += 2 * ivec2(reaches);
        last = reaches.x ? far.x : last;
        first = reaches.y ? far.y : first;
    }
#endif
    return pointAt(screenPixel() + steps.x * axis, last)
        - pointAt(screenPixel() - steps.y * axis, first);
}

vec3 drawnNormal(float depth) {
    vec3 right = normalize(inMetres(drawnTangent(depth, ivec2(1, 0))));
    return normalize(cross(right, inMetres(drawnTangent(depth, ivec2(0, 1)))));
}

// Returns the shares of the sun and the sky that get past shapes within a few pixels. They put
// small things on the ground, and all that the light maps do not know of.
vec2 contactLight(vec3 point, float depth, vec3 normal) {
    float samples = selectByQuality(4.0, 7.0, 10.0);
    const float REACH_PIXELS = 14.0, GOLDEN_ANGLE = 2.39996;
    const float LEAST_SINE = 0.3, OCCLUSION = 1.6, BIAS_PIXELS = 2.0, THICK_PIXELS = 10.0;
    const vec2 JITTER_STEPS = vec2(0.7548777, 0.5698403);
    float jitter = fract(dot(gl_FragCoord.xy, JITTER_STEPS)), pixel = pixelSize(depth);
    vec3 forward = viewForward();
    vec3 toUnits = vec3(1.0, 1.0, uprightScale * metresPerMapUnit);
    vec3 start = point + normal * toUnits * (BIAS_PIXELS * pixel);
    float hidden = 0.0, sun = 1.0;
    for (int i = 0; i < int(samples); i++) {
        float share = (float(i) + 0.5 + 0.5 * jitter) / samples;
        float angle = GOLDEN_ANGLE * (float(i) + jitter);
        ivec2 offset = ivec2(REACH_PIXELS * pixelRatio * share * vec2(cos(angle), sin(angle)));
        vec3 toOther = (pointAt(screenPixel() + offset, depthNear(offset)) - point) / toUnits;
        float away = length(toOther) + 0.5 * pixel;
        float near = clamp(2.0 - away / (REACH_PIXELS * pixel), 0.0, 1.0);
        hidden += near * max(dot(toOther, normal) / away - LEAST_SINE, 0.0);

        vec3 onRay = start + toSun * toUnits * (REACH_PIXELS * pixel * share);
        vec4 clip = clipPosition(onRay);
        ivec2 shown = ivec2((0.5 * clip.xy / clip.w + 0.5) * screenSize);
        float behind = (dot(onRay, forward) - depthNear(shown - screenPixel())) / pixel;
        if (behind > BIAS_PIXELS && behind < THICK_PIXELS)
            sun = min(sun, share * share);
    }
    float open = max(1.0 - OCCLUSION * hidden / samples, 0.0);
    // Depths that are coarser than a few pixels have steps, which would cast shadows.
    float noisy = smoothstep(BIAS_PIXELS, 2.0 * BIAS_PIXELS, depthError(depth) / pixel);
    return mix(vec2(sun * mix(1.0, open, 0.5), open), vec2(1.0), noisy);
}
