// Level water: the sky by Fresnel's law, the sun's glitter, and light absorbed with depth.
#include "lib/footprint.glsl"
#include "lib/sky.glsl"
#include "lib/output.glsl"
#include "water/level.glsl"
#include "water/waves.glsl"

uniform sampler2D surveyTexture;

const float SUN_STRENGTH = 1.3;
const float SUN_SPREAD = 0.0006;  // the sun's disc and aureole, as a mean square slope
// Most of the roughness too fine to see is lent to the waves that show, or glitter would be a smear.
const float SPARKLE = 0.3;

float fresnel(float cosine) {
    float grazing = 1.0 - cosine, squared = grazing * grazing;
    return mix(REFLECTANCE, 1.0, squared * squared * grazing);  // Schlick
}

// The share of wave facets that mirror the sun toward the eye (Cox and Munk).
float glitter(Waves waves, vec3 toEye) {
    vec3 facet = normalize(toEye + toSun);
    vec2 miss = facet.xy / max(facet.z, 1e-3) + waves.slope * waves.gain;
    float spread = SPARKLE * waves.unresolved + SUN_SPREAD;
    float share = exp(-dot(miss, miss) / spread) / spread;
    return fresnel(dot(facet, toEye)) * share / (4.0 * max(toEye.z, 0.12)) * step(0.0, toSun.z);
}

vec4 water(float deep_m) {
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec2 fromAnchor = ray.start.xy + ray.step.xy * depth - anchor.xy;
    vec3 toEye = -normalize(ray.step);
    // A slanting pixel is longer than it is wide.
    float pixel_m = pixelSize(depth) * metresPerUnit() * inversesqrt(max(toEye.z, 0.01));
    Waves waves = wavesAt(fromAnchor, pixel_m);
    vec3 normal = normalize(vec3(-waves.slope, 1.0));
    // Rough water shows the facets that lean toward the eye, which reflect less.
    float facing = max(dot(normal, toEye), 0.0);
    float reflected = fresnel(min(facing + 0.6 * sqrt(waves.unresolved) * (1.0 - facing), 1.0));

    float refracted = sqrt(1.0 - (1.0 - toEye.z * toEye.z) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));
    float bedLight = exp(-max(deep_m, 0.0) * (1.0 + 1.0 / refracted) / feature_clarity_m);
    vec4 tint = mix(feature_color, feature_shallow_color, sqrt(sqrt(bedLight)));
    float lit = 0.8 + 0.25 * toSun.z + 1.6 * dot(normal.xy, toSun.xy + 0.5 * toEye.xy);
    vec4 body = vec4(tint.rgb * max(lit, 0.3), 1.0) * tint.a * (1.0 - 0.6 * bedLight);

    vec4 color = mix(body, vec4(skyLight(reflect(-toEye, normal)), 1.0), reflected);
#ifndef MAP_VIEW
    color = mix(color, vec4(SUNLIGHT, 1.0), 1.0 - exp(-SUN_STRENGTH * glitter(waves, toEye)));
#endif
    return color;
}

void main() {
    vec4 survey = texelFetch(surveyTexture, ivec2(gl_FragCoord.xy), 0);
    // A branch and not a discard: software renderers run on past a discard.
    fragColor = vec4(0.0);
    if (survey.xy == vec2(layerNumber, anchor.w))
        fragColor = behindAir(water(survey.w) * survey.z * opacity);
}
