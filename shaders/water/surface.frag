// Level water: the sky by Fresnel's law, the sun's glitter, and light absorbed with depth.
#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/sky.glsl"
#include "lib/output.glsl"
#include "water/waves.glsl"

flat in vec3 anchor;

const float SUN_STRENGTH = 1.6;
const float SUN_SPREAD = 0.0006;  // the sun's disc and aureole, as a mean square slope
const float SHORE_SLOPE = 0.12;   // of the bed, where the terrain has none
// With default settings, QGIS's mesh strays this far above and beside the true ground.
const float MESH_ERROR_PIXELS = 7.0;
const float MESH_CELL_PIXELS = 96.0;

float fresnel(float cosine) {
    float grazing = 1.0 - cosine, squared = grazing * grazing;
    return mix(REFLECTANCE, 1.0, squared * squared * grazing);  // Schlick
}

// How much of the water shows past what QGIS drew. `here` is the footprint at the water.
float uncovered(Ray ray, float depth, vec2 here, float metresPerUnit) {
    float submerged = smoothstep(-DRY_M, -0.5 * DRY_M, here.y);
#ifdef MAP_VIEW
    return submerged;
#else
    float ground = sceneDepth();
    float error = depthError(depth) + 0.01 / max(abs(ray.step.z), 0.02);
    if (ground > depth - error)
        return ground > depth + error ? 1.0 : submerged;
    // Something is in front. It is only the coarse mesh if the true ground there is under water.
    vec3 point = ray.start + ray.step * ground - anchor;
    vec2 there = footprintAt(point.xy);
    float pixel = pixelSize(ground);
    float allowed = min(MESH_ERROR_PIXELS * pixel, feature_bank_m * heightToScene.x);
    bool nearBank = there.x > 0.0 && there.x < MESH_CELL_PIXELS * pixel * metresPerUnit;
    return nearBank && point.z < allowed ? submerged * smoothstep(-DRY_M, -0.5 * DRY_M, there.y) : 0.0;
#endif
}

// The share of wave facets that mirror the sun toward the eye (Cox and Munk).
float glitter(Waves waves, vec3 toEye) {
    vec3 facet = normalize(toEye + toSun);
    vec2 miss = facet.xy / max(facet.z, 1e-3) + waves.slope;
    float spread = waves.unresolved + SUN_SPREAD;
    float share = exp(-dot(miss, miss) / spread) / spread;
    return fresnel(dot(facet, toEye)) * share / (4.0 * max(toEye.z, 0.12)) * step(0.0, toSun.z);
}

void main() {
    Ray ray = pixelRay();
    float depth = (anchor.z - ray.start.z) / min(ray.step.z, -1e-7);
    vec2 fromAnchor = ray.start.xy + ray.step.xy * depth - anchor.xy;
    vec2 here = footprintAt(fromAnchor);  // distance to the shore, and depth
    float metresPerUnit = sqrt(abs(determinant(footprintToMetres())));
    float shown = uncovered(ray, depth, here, metresPerUnit);
    fragColor = vec4(0.0);
    if (shown > 0.0) {
        vec3 toEye = -normalize(ray.step);
        // A slanting pixel is longer than it is wide.
        float pixel_m = pixelSize(depth) * metresPerUnit * inversesqrt(max(toEye.z, 0.01));
        Waves waves = wavesAt(fromAnchor, pixel_m);
        vec3 normal = normalize(vec3(-waves.slope, 1.0));
        // Rough water shows the facets that lean toward the eye, which reflect less.
        float facing = max(dot(normal, toEye), 0.0);
        float reflected = fresnel(min(facing + 0.6 * sqrt(waves.unresolved) * (1.0 - facing), 1.0));

        float deep_m = max(here.y, feature_has_no_bed * SHORE_SLOPE * here.x);
        float refracted = sqrt(1.0 - (1.0 - toEye.z * toEye.z) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));
        float bedLight = exp(-max(deep_m, 0.0) * (1.0 + 1.0 / refracted) / feature_clarity_m);
        vec4 tint = mix(feature_color, feature_shallow_color, sqrt(sqrt(bedLight)));
        float lit = 0.8 + 0.25 * toSun.z + 1.6 * dot(normal.xy, toSun.xy + 0.5 * toEye.xy);
        vec4 body = vec4(tint.rgb * max(lit, 0.3), 1.0) * tint.a * (1.0 - 0.6 * bedLight);

        vec4 color = mix(body, vec4(skyLight(reflect(-toEye, normal)), 1.0), reflected);
#ifndef MAP_VIEW
        color = mix(color, vec4(SUNLIGHT, 1.0), 1.0 - exp(-SUN_STRENGTH * glitter(waves, toEye)));
#endif
        fragColor = behindAir(color * shown * opacity);
    }
}
