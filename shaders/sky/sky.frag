// This pass draws a clear sky with a sun where QGIS drew its flat background, and haze over all
// else. The numbers here are chosen for the look.
#include "lib/pixel.glsl"
#include "lib/sky.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

uniform vec3 background;
uniform sampler2D waterGBuffer;

const float HAZE_HEIGHT_M = 2500.0;  // The haze thins by a factor of e over this height.
const float DOWNWARD_DIMMING = 0.35;
const float SUN_RADIUS = 0.008, SUN_STRENGTH = 4.0;
const float HALO_RADIUS = 0.03, HALO_STRENGTH = 0.9;
const float DITHER = 0.006;
const vec2 DITHER_STEPS = vec2(0.7548777, 0.5698403);  // They spread values evenly over a grid.

// Returns the alpha of the haze along a ray, from the integral of its exponential density.
float hazeAlpha(Ray ray, float depth) {
    float end_m = heightInMetres(ray.start.z + ray.step.z * depth);
    vec2 heights = max(vec2(heightInMetres(ray.start.z), end_m), 0.0) / HAZE_HEIGHT_M;
    float rise = abs(heights.y - heights.x) + 1e-3;
    float density = exp(-min(heights.x, heights.y)) * (1.0 - exp(-rise)) / rise;
    return 1.0 - exp(-hazePerUnit * density * depth * length(ray.step));
}

vec3 sunAndHalo(vec3 direction) {
    float fromSun = distance(direction, toSun);
    float disc = SUN_STRENGTH * fadeOut(0.8 * SUN_RADIUS, SUN_RADIUS, fromSun);
    return sunlight * (disc + HALO_STRENGTH * exp(-fromSun / HALO_RADIUS));
}

void main() {
    Ray ray = pixelRay();
    vec3 direction = normalize(ray.step);
    float depth = sceneDepth();
    vec3 level = vec3(direction.xy * inversesqrt(dot(direction.xy, direction.xy) + 1e-6), 0.0);
    vec3 haze = skyLight(level) * (1.0 + DOWNWARD_DIMMING * min(direction.z, 0.0));
    if (depth < SKY_DEPTH) {
        fragColor = vec4(haze, 1.0) * hazeAlpha(ray, depth);
    } else {
        vec3 light = direction.z > 0.0 ? skyLight(direction) + sunAndHalo(direction) : haze;
        // Labels and glass leave no depth, and water may reach beyond the terrain.
        vec3 drawn = texelFetch(sceneColorTexture, screenPixel(), 0).rgb;
        float untouched = fadeOut(0.02, 0.25, distance(drawn, background));
        float water = step(1.0, targetTexel(waterGBuffer, screenPixel()).x);
        float dither = (fract(dot(gl_FragCoord.xy, DITHER_STEPS)) - 0.5) * DITHER;
        fragColor = vec4(light * (1.0 + dither), 1.0) * untouched * (1.0 - water);
    }
}
