// What all particles share. Each is worked out in the vertex shader from its index and the time.
#include "lib/view.glsl"
#include "lib/time.glsl"
#include "lib/random.glsl"
#include "lib/fog.glsl"

const float LIVES = 64.0;  // after these, a particle's lives repeat

struct Life {
    float number;
    float age;  // from 0 to 1
};

// For a particle that is born again every period, and is `ahead` of one born at the time 0.
Life lifeAt(float period_s, float ahead) {
    float lives = LIVES * cycle(1.0 / (LIVES * period_s)) + ahead;
    return Life(mod(floor(lives), LIVES), fract(lives));
}

// The corners of a triangle around the unit circle.
vec2 triangleCorner(int corner) { return vec2(corner == 0 ? 2.0 : -1.0, corner == 0 ? 0.0 : corner == 1 ? 1.7320508 : -1.7320508); }

// Whether a sphere reaches into the picture.
bool sphereInView(vec3 centre, float radius) {
    vec4 clip = clipPosition(centre);
    vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    return all(lessThan(abs(clip.xy) - clip.w, radius * sqrt(focal * focal + float(isPerspective()))));
}

vec2 clipToPixel(vec4 clip) { return (0.5 * clip.xy / clip.w + 0.5) * logicalScreenSize; }

vec4 offsetByPixels(vec4 clip, vec2 pixels) { return clip + vec4(2.0 * pixels / logicalScreenSize * clip.w, 0.0, 0.0); }

// A corner of a streak: x runs across it, from -1 to 1, and y from its head to its tail.
vec4 streakCorner(vec4 head, vec4 tail, float halfWidth_px, vec2 corner) {
    vec2 backward = clipToPixel(tail) - clipToPixel(head) + vec2(0.0, 1e-3);
    return offsetByPixels(head, corner.x * halfWidth_px * normalize(vec2(backward.y, -backward.x)) + corner.y * backward);
}

// The corners of a triangle or, with QUADS, of two, that hold the unit circle.
vec2 spriteCorner(int corner) {
#ifdef QUADS
    return vec2(corner == 0 || corner == 3 || corner == 5 ? -1.0 : 1.0, corner == 0 || corner == 1 || corner == 3 ? -1.0 : 1.0);
#else
    return triangleCorner(corner);
#endif
}

// A smooth, random path of about unit size.
vec3 wander(vec3 phase) { return 0.7 * sin(phase) + 0.4 * sin(2.3 * phase.yzx + 1.7); }

// How far a velocity has carried something after `seconds` of drag, and how far an acceleration.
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
    return depth - 0.5 * radius - 10.0 * pixelSize(depth);
}

vec3 toScreenAxes(vec3 direction) { return mat3(viewMatrix) * toWorldAxes(direction); }
