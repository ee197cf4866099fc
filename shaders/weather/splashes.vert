// This pass draws raindrops as they land near the eye: a crown of spray on the ground, and a ring
// in a puddle. Each is one triangle. The numbers set the look.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "water/mask.glsl"
#include "weather/lattice.glsl"
#include "weather/nearby.glsl"
#include "weather/wetness.glsl"

in vec4 vertexPosition;  // It holds three random numbers, and the corner.

out vec2 sprite;
flat out vec4 splashColor;
flat out vec3 splash;  // These are its age, a random number, and 1 for a ring.

const float LIFE_S = 0.6, CROWN_SHARE = 0.35;  // A crown lasts for this share of a life.
const float RING_RADIUS_M = 0.16, CROWN_RADIUS_M = 0.05;
const float LATTICES_AWAY = 3.0;  // Nothing shows if the nearest ground is further than this.

ivec2 pixelOf(vec3 point) {
    vec2 pixel = clipToPixel(clipPosition(point)) * pixelRatio;
    return clamp(ivec2(pixel), ivec2(0), ivec2(screenSize) - 1);
}

// Drops a point onto the scene, by looking again where the last guess of its height shows.
// Returns whether that has found a surface right under it.
bool landOn(inout vec3 point) {
    const float TOLERANCE = 0.04;
    vec3 seen = point;
    for (int i = 0; i < 3; i++) {
        ivec2 pixel = pixelOf(point);
        seen = pointAt(pixel, sceneDepthAt(pixel));
        point.z = seen.z;
    }
    return distance(seen.xy, point.xy) < TOLERANCE * length(point);
}

// Returns whether the surface at a pixel is level enough for a puddle.
bool isLevel(ivec2 pixel) {
    const int STEP_PIXELS = 3;
    const float STEEPEST_SINE = 0.12;
    ivec2 other = max(pixel - STEP_PIXELS, 0);
    vec3 along = pointAt(pixel, sceneDepthAt(pixel)) - pointAt(other, sceneDepthAt(other));
    return abs(along.z) < STEEPEST_SINE * length(along);
}

void main() {
    gl_Position = CULLED_VERTEX;
    ivec2 underfoot = ivec2(0.5 * screenSize.x, 0.0);
    float nearest = sceneDepthAt(underfoot);
    if (nearest > LATTICES_AWAY * smallestLattice)
        return;
    vec3 random = fract(vertexPosition.yzx * vec3(511.0, 733.0, 617.0));
    // Half of them crowd near the eye, and the rest spread wider.
    float lattice = smallestLattice * (vertexPosition.z < 0.5 ? 1.0 : 4.0), alpha, strength;
    Life life = lifeAt(LIFE_S, random.x);
    vec3 point = homeFromEye(fract(vertexPosition.xyz + life.number * random.zxy), lattice, alpha);
    point.z = pointAt(underfoot, nearest).z;
    if (!sphereInView(point, 0.1 * lattice) || !loadFeatureAt(point.xy, random.z, strength)
        || !landOn(point) || waterAt(pixelOf(point)).x > 0.0)
        return;
    vec3 ground = vec3(point.xy - anchorFromEye(feature_anchor), heightInMetres(point.z));
    ground.z -= feature_heights_m.x;
    float rain = rainOn(ground, weatherAt(ground.xy)), depth = dot(point, viewForward());
    float pixel_m = pixelSize(depth) * metresPerUnit();
    bool isRing = puddleAt(ground.xy, rain, pixel_m).x > 0.5 && isLevel(pixelOf(point));
    float age = life.age / (isRing ? 1.0 : CROWN_SHARE);
    if (random.y >= rain || age >= 1.0)
        return;

    sprite = triangleCorner(int(vertexPosition.w));
    float radius_m = (isRing ? RING_RADIUS_M : CROWN_RADIUS_M) * (0.6 + 0.6 * random.z);
    float radius = radius_m / metresPerUnit();
    vec3 right = fromViewAxes(vec3(1.0, 0.0, 0.0)), up = fromViewAxes(vec3(0.0, 1.0, 0.0));
    vec3 offset = isRing ? vec3(sprite, 0.0) : right * sprite.x + up * (sprite.y + 0.5);
    gl_Position = clipPosition(point + offset * radius);
    splash = vec3(age, random.x, float(isRing));
    alpha = smoothstep(0.7, 2.5, radius_m / pixel_m) * feature_color.a;
    splashColor = vec4(fallingLight(), 1.0) * alpha;
}
