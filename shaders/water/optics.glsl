// This file gives the light that realistic water reflects and lets through. Numbers with no source
// are chosen for the look.
#include "lib/sky.glsl"
#include "lib/srgb.glsl"
#include "water/level.glsl"
#include "water/waves.glsl"
#include "water/rain.glsl"

// Returns the share of facets that mirror the sun toward the eye. Their slopes are Gaussian, with
// Cox and Munk's variance (see physics/waves.py). Close by, roughness that is too fine to see is
// lent to the waves that show, or the glitter would be a smear. Far away it is one.
float glitter(Waves waves, vec3 toEye) {
    const float SUN_STRENGTH = 1.3;
    const float SUN_SPREAD = 0.0006;  // This is the sun's disc and aureole, as a mean square slope.
    const float NEGLIGIBLE = 9.0, LOWEST_VIEW = 0.12, FAR_DIMMING = 0.55;
    vec3 facet = normalize(toEye + toSun);
    vec2 miss = facet.xy / max(facet.z, 1e-3) + waves.slope * mix(waves.gain, 0.45, waves.far);
    float spread = mix(0.3, 0.9, waves.far) * waves.unresolved + SUN_SPREAD;
    if (dot(miss, miss) > NEGLIGIBLE * spread)
        return 0.0;
    float share = exp(-dot(miss, miss) / spread) / spread;
    float reflected = fresnel(dot(facet, toEye)) / (4.0 * max(toEye.z, LOWEST_VIEW));
    share *= reflected * step(0.0, toSun.z) * (1.0 - FAR_DIMMING * waves.far);
    return 1.0 - exp(-SUN_STRENGTH * share);
}

#ifdef MAP_VIEW
vec3 reflectedLight(vec3 direction, vec2 wobble) { return skyLight(direction); }
vec4 refractedBed(vec2 pixels, vec3 tint) { return vec4(0.0); }
#else
uniform sampler2D reflectionTexture;

vec3 reflectedLight(vec3 direction, vec2 wobble) {
    vec2 uv = (vec2(screenPixel()) + 1.0) / screenSize;
    vec4 mirrored = textureLod(reflectionTexture, uv + wobble, 0.0);
    return mirrored.rgb * mirrored.rgb + (1.0 - mirrored.a) * cloudedSky(direction, weatherAtEye());
}

// Returns the bed from some pixels away, unless that is off this water or off the screen.
vec4 refractedBed(vec2 pixels, vec3 tint) {
    const float MOST_PIXELS = 24.0;
    ivec2 bent = ivec2(vec2(screenPixel()) + 0.5 + clamp(pixels, -MOST_PIXELS, MOST_PIXELS));
    bool onScreen = all(lessThan(uvec2(bent), uvec2(screenSize)));  // A negative one wraps to huge.
    bent = onScreen ? bent : screenPixel();
    bent = texelFetch(waterGBuffer, bent, 0).x == bodyNumber() ? bent : screenPixel();
    return vec4(toLinear(texelFetch(sceneColorTexture, bent, 0).rgb) * tint, 1.0);
}
#endif

// From below, the surface shows the sky through Snell's window, and mirrors the depths around it.
vec4 underside(vec3 toEye, vec3 normal) {
    const float SKY_GAIN = 1.3, SUN_GAIN = 3.0, SUN_SHARPNESS = 120.0;
    vec3 outward = refract(-toEye, -normal, REFRACTIVE_INDEX);
    float passed = outward == vec3(0.0) ? 0.0 : 1.0 - fresnel(dot(outward, normal));
    vec3 sun = SUN_GAIN * sunlight * pow(max(dot(outward, toSun), 0.0), SUN_SHARPNESS);
    vec3 depths = feature_color.rgb * (1.3 + 2.0 * dot(normal.xy, toEye.xy));
    return vec4(mix(depths, SKY_GAIN * skyLight(outward) + sun, passed), 1.0);
}

// Returns the premultiplied light from within the water and from its bed. `crest` is the swell's
// height in standard deviations, and `bend` the bed's shift in pixels.
vec4 bodyLight(vec3 toEye, float lit, float crest, float deep_m, vec2 bend) {
    const float BED_SHARE = 0.75, CREST_GLOW = 0.09;
    float height_m = SIGMA_PER_WAVE_HEIGHT * feature_height_m * crest;
    // Light goes straight down, and comes back at the angle that Snell's law gives.
    float cosine = sqrt(1.0 - (1.0 - toEye.z * toEye.z) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));
    float bedLight = exp(-max(deep_m + height_m, 0.0) * (1.0 + 1.0 / cosine) / feature_clarity_m);
    vec4 tint = mix(feature_color, feature_shallow_color, sqrt(bedLight));
    // Light shines through the crests.
    float glow = CREST_GLOW * max(crest + 0.5, 0.0) * min(feature_height_m, 1.0);
    tint.rgb = mix(tint.rgb, feature_shallow_color.rgb, glow);
    vec4 body = vec4(tint.rgb * max(lit, LEAST_DIFFUSE_LIGHT), 1.0) * (1.0 - BED_SHARE * bedLight);
    if (bedLight > selectByQuality(0.06, 0.02, 0.01)) {
        vec3 filtered = mix(vec3(0.8), 1.2 * sqrt(feature_shallow_color.rgb), 1.0 - bedLight);
        body += refractedBed(bend, filtered * (lit - 0.1)) * BED_SHARE * bedLight;
    } else {
        body /= body.a;
    }
    return body * tint.a;
}
