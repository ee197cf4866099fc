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

// Returns a vector along the surface, from the side on which it carries on as a plane.
vec3 drawnTangent(vec3 point, float depth, ivec2 axis) {
    float ahead = depthNear(axis), behind = depthNear(-axis);
    bool goesAhead = bend(ahead, depth, depthNear(2 * axis))
        < bend(behind, depth, depthNear(-2 * axis));
    goesAhead = behind >= SKY_DEPTH || (goesAhead && ahead < SKY_DEPTH);
    return goesAhead ? pointAt(screenPixel() + axis, ahead) - point
        : point - pointAt(screenPixel() - axis, behind);
}

vec3 drawnNormal(vec3 point, float depth) {
    point = pointAt(screenPixel(), depth);  // The neighbours are then rounded alike.
    vec3 right = normalize(inMetres(drawnTangent(point, depth, ivec2(1, 0))));
    return normalize(cross(right, inMetres(drawnTangent(point, depth, ivec2(0, 1)))));
}

// Returns the shares of the sun and the sky that get past shapes within a few pixels. They put
// small things on the ground, and all that the light maps do not know of.
vec2 contactLight(vec3 point, float depth) {
    float samples = selectByQuality(4.0, 7.0, 10.0);
    const float REACH_PIXELS = 14.0, GOLDEN_ANGLE = 2.39996;
    const float LEAST_SINE = 0.3, OCCLUSION = 1.6, BIAS_PIXELS = 2.0, THICK_PIXELS = 10.0;
    const vec2 JITTER_STEPS = vec2(0.7548777, 0.5698403);
    float jitter = fract(dot(gl_FragCoord.xy, JITTER_STEPS)), pixel = pixelSize(depth);
    vec3 normal = drawnNormal(point, depth), forward = viewForward();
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
    return vec2(sun * mix(1.0, open, 0.5), open);
}
