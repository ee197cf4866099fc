// This pass draws a column, a cone or a dome of light. The last two are found along each ray.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "lib/light.glsl"
#include "lib/marks.glsl"
#include "lib/time.glsl"
#include "lib/fade.glsl"

uniform float hiddenOpacity;

flat in vec4 color;
flat in vec2 look;

// Each shape returns its opacity and its glow.
#ifdef COLUMN
in vec3 place;

vec2 shape() {
    float down = 1.0 - place.y, halo = 1.0 - abs(place.x);
    float core = clamp((halo - 0.72) * look.y + 0.5, 0.0, 1.0);
    core *= mix(1.0, smoothstep(0.6, 1.0, halo), smoothstep(6.0, 16.0, look.y));
    float pulse = fract(place.y - look.x);
    pulse *= pulse * pulse * fadeOut(0.93, 1.0, pulse);
    float alpha = max(core * min(1.8 * down, 1.0), 0.8 * halo * halo * down);
    float glow = core * core * down * (down * down + 1.2 * pulse);
    return vec2(alpha, glow) * max(inFrontOfScene(place.z), hiddenOpacity);
}
#else
flat in vec3 foot;
flat in vec2 size;

// Returns the look of the surface at a point, in units of the size. `rim` is 1 at the outline.
vec2 surface(vec3 point, float rim, float blur) {
    float sweep = fract(point.z - look.x);
    sweep *= sweep * sweep * fadeOut(1.0 - max(blur, 0.02), 1.0, sweep);
#ifdef CONE
    float down = 1.0 - point.z;
    float lip = clamp(1.5 - down / blur, 0.0, 1.0);
    float alpha = down * (0.16 + 0.55 * down) + 0.3 * rim * rim + 0.25 * sweep;
    return vec2(max(alpha, 0.8 * lip), 0.6 * down * down * down + 0.3 * sweep)
        * float(point.z >= 0.0 && point.z <= 1.0);
#else
    float breath = 0.5 + 0.5 * cos(TAU * look.x);
    float alpha = 0.05 + 0.08 * breath + 0.7 * rim * rim * rim + 0.3 * sweep * sweep;
    return vec2(alpha, 0.4 * sweep * sweep + 0.3 * rim * rim * rim);
#endif
}

// The surface is x^2 + y^2 - z^2 = 0 for a cone, and x^2 + y^2 + z^2 = 1 for a dome.
vec2 shape() {
#ifdef CONE
    const vec3 SIGNS = vec3(1.0, 1.0, -1.0);
    const float LEVEL = 0.0;
#else
    const vec3 SIGNS = vec3(1.0);
    const float LEVEL = 1.0;
#endif
    // The ray starts beside the beacon, which keeps float32 exact however far that is.
    Ray ray = pixelRay();
    float footDepth = dot(foot, viewForward());
    vec3 start = (ray.start + ray.step * footDepth - foot) / size.xxy;
    vec3 direction = ray.step / size.xxy;
    float a = dot(direction * SIGNS, direction), b = dot(start * SIGNS, direction);
    float discriminant = b * b - a * (dot(start * SIGNS, start) - LEVEL);
    float edge = clamp(discriminant / (fwidth(discriminant) + 1e-30), 0.0, 1.0);
    vec2 total = vec2(0.0);
    for (float side = -1.0; side < 2.0; side += 2.0) {
        float beyond = (side * sqrt(max(discriminant, 0.0)) - b) / a, depth = footDepth + beyond;
        vec3 point = clamp(start + beyond * direction, -2.0, 2.0);
        float facing = dot(normalize(point * SIGNS / size.xxy), normalize(ray.step));
        vec2 here = surface(point, 1.0 - abs(facing), pixelSize(abs(depth)) / size.y);
        // A dome goes on below its middle, until it meets the ground.
        float whereHidden = hiddenOpacity * step(0.0, point.z);
        here *= float(depth > 0.0) * max(inFrontOfScene(depth), whereHidden);
        total += here * (facing < 0.0 ? 1.0 : 0.5) * (1.0 - total.x);
    }
    return edge > 0.0 ? edge * total : vec2(0.0);
}
#endif

void main() {
    const float WHITENESS = 0.3;
    vec2 here = shape();
    float alpha = min(here.x, 1.0);
    alpha *= mix(1.0, 0.3 + 0.7 * alpha, darkness);
    vec3 glow = glowGain() * here.y * (color.rgb + WHITENESS);
    fragColor = (stained(color.rgb, alpha) + vec4(glow, 0.0)) * (color.a * opacity);
}
