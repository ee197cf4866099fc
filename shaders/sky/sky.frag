// A clear sky with a sun where QGIS drew its flat background, and haze over all else.
#include "lib/pixel.glsl"
#include "lib/sky.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

uniform vec3 background;
uniform sampler2D waterGBuffer;

const float HAZE_HEIGHT_M = 2500.0;  // over which it thins by e
const float SUN_RADIUS = 0.008;

void main() {
    Ray ray = pixelRay();
    vec3 direction = normalize(ray.step);
    float depth = sceneDepth();
    vec3 level = vec3(direction.xy * inversesqrt(dot(direction.xy, direction.xy) + 1e-6), 0.0);
    vec3 haze = skyLight(level) * (1.0 + 0.35 * min(direction.z, 0.0));
    if (depth < SKY_DEPTH) {
        vec2 heights = max(vec2(heightInMetres(ray.start.z), heightInMetres(ray.start.z + ray.step.z * depth)), 0.0) / HAZE_HEIGHT_M;
        float rise = abs(heights.y - heights.x) + 1e-3;
        float density = exp(-min(heights.x, heights.y)) * (1.0 - exp(-rise)) / rise;
        fragColor = vec4(haze, 1.0) * (1.0 - exp(-hazePerUnit * density * depth * length(ray.step)));
    } else {
        float fromSun = distance(direction, toSun);
        vec3 sun = sunlight * (4.0 * fadeOut(0.8 * SUN_RADIUS, SUN_RADIUS, fromSun) + 0.9 * exp(-fromSun / 0.03));
        vec3 light = direction.z > 0.0 ? skyLight(direction) + sun : haze;
        // Labels and glass leave no depth, and water may reach beyond the terrain.
        float untouched = fadeOut(0.02, 0.25, distance(texelFetch(sceneColorTexture, screenPixel(), 0).rgb, background));
        float water = step(1.0, targetTexel(waterGBuffer, screenPixel()).x);
        float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * 0.006;
        fragColor = vec4(light * (1.0 + dither), 1.0) * untouched * (1.0 - water);
    }
}
