// This file helps a vertex shader to work out a particle from its index and the time.
#include "lib/view.glsl"
#include "lib/time.glsl"
#include "lib/random.glsl"
#include "lib/fog.glsl"

const float LIVES = 64.0;  // After this many, a particle's lives repeat.

struct Life {
    float number;
    float age;  // It runs from 0 to 1.
};

// The particle is born again every period, and is `ahead` lives ahead of one born at the time 0.
Life lifeAt(float period_s, float ahead) {
    float lives = LIVES * cycle(1.0 / (LIVES * period_s)) + ahead;
    return Life(mod(floor(lives), LIVES), fract(lives));
}

// Returns a corner of a triangle around the unit circle.
vec2 triangleCorner(int corner) {
    const float ROOT_3 = 1.7320508;
    return vec2(corner == 0 ? 2.0 : -1.0, corner == 0 ? 0.0 : corner == 1 ? ROOT_3 : -ROOT_3);
}

// Returns whether a sphere reaches into the picture.
bool sphereInView(vec3 centre, float radius) {
    vec4 clip = clipPosition(centre);
    vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    vec2 margin = radius * sqrt(focal * focal + float(isPerspective()));
    return all(lessThan(abs(clip.xy) - clip.w, margin));
}

vec2 clipToPixel(vec4 clip) { return (0.5 * clip.xy / clip.w + 0.5) * logicalScreenSize; }

vec4 offsetByPixels(vec4 clip, vec2 pixels) {
    return clip + vec4(2.0 * pixels / logicalScreenSize * clip.w, 0.0, 0.0);
}

// Returns a streak's corner: x runs across it, from -1 to 1, and y from its head to its tail.
vec4 streakCorner(vec4 head, vec4 tail, float halfWidth_px, vec2 corner) {
    vec2 backward = clipToPixel(tail) - clipToPixel(head) + vec2(0.0, 1e-3);
    vec2 across = normalize(vec2(backward.y, -backward.x));
    return offsetByPixels(head, corner.x * halfWidth_px * across + corner.y * backward);
}

// Returns a corner of a triangle or, with QUADS, of a square around the unit circle.
vec2 spriteCorner(int corner) {
#ifdef QUADS
    bool isLeft = corner == 0 || corner == 3 || corner == 5;
    bool isLow = corner == 0 || corner == 1 || corner == 3;
    return vec2(isLeft ? -1.0 : 1.0, isLow ? -1.0 : 1.0);
#else
    return triangleCorner(corner);
#endif
}

// Returns a point on a smooth, irregular path of about unit size. The numbers are arbitrary.
vec3 wander(vec3 phase) { return 0.7 * sin(phase) + 0.4 * sin(2.3 * phase.yzx + 1.7); }

// Returns how far a unit velocity and a unit acceleration have moved a body under linear drag.
// It solves dv/dt = a - drag * v, by a Taylor series where the exact form would lose precision.
vec2 dragDisplacement(float drag, float seconds) {
    float slowed = drag * seconds;
    if (slowed < 0.02)
        return seconds * vec2(1.0 - 0.5 * slowed, seconds * (0.5 - slowed / 6.0));
    float coasted = (1.0 - exp(-slowed)) / drag;
    return vec2(coasted, (seconds - coasted) / drag);
}

// Far away QGIS's mesh strays above the true ground, so particles are tested a little nearer.
float biasedDepth(vec3 position, float radius) {
    float depth = dot(position, viewForward());
    const float MESH_ERROR_PIXELS = 10.0;
    return depth - 0.5 * radius - MESH_ERROR_PIXELS * pixelSize(depth);
}

// Returns the share of a particle that shows. It fades away as the eye comes within its radius.
float nearEyeFade(float depth, float radius) {
    return isPerspective() ? smoothstep(0.25, 1.1, depth / radius) : 1.0;
}

vec3 toScreenAxes(vec3 direction) { return mat3(viewMatrix) * toWorldAxes(direction); }
