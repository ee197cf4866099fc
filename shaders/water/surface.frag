// Realistic water: displaced waves, reflection by Fresnel's law, the sun's glitter, the refracted
// bed, light absorbed with depth, and foam.
#include "lib/sky.glsl"
#include "lib/srgb.glsl"
#include "lib/output.glsl"
#include "water/level.glsl"
#include "water/swell.glsl"
#include "water/rain.glsl"

const float SUN_STRENGTH = 1.3;
const float SUN_SPREAD = 0.0006;  // the sun's disc and aureole, as a mean square slope
const vec3 FOAM = vec3(0.82, 0.86, 0.88);

// The share of wave facets that mirror the sun toward the eye (Cox and Munk). Close by, roughness
// too fine to see is lent to the waves that show, or glitter would be a smear; far away it is one.
float glitter(Waves waves, vec3 toEye) {
    vec3 facet = normalize(toEye + toSun);
    vec2 miss = facet.xy / max(facet.z, 1e-3) + waves.slope * mix(waves.gain, 0.45, waves.far);
    float spread = mix(0.3, 0.9, waves.far) * waves.unresolved + SUN_SPREAD;
    if (dot(miss, miss) > 9.0 * spread)
        return 0.0;
    float share = exp(-dot(miss, miss) / spread) / spread;
    share *= fresnel(dot(facet, toEye)) / (4.0 * max(toEye.z, 0.12)) * step(0.0, toSun.z) * (1.0 - 0.55 * waves.far);
    return 1.0 - exp(-SUN_STRENGTH * share);
}

Waves carriedWaves(vec2 fromAnchor, float pixel_m, float shore_m) {
#ifdef FLOWS
    if (feature_flow_m_s > 0.0) {
        Waves first = wavesAt(fromAnchor - carried(shore_m, 0.0), pixel_m);
        Waves second = wavesAt(fromAnchor - carried(shore_m, 0.5), pixel_m);
        float share = secondCopy();
        float even = inversesqrt(share * share + (1.0 - share) * (1.0 - share));
        first.slope = mix(first.slope, second.slope, share) * even;
        first.grain = mix(first.grain, second.grain, share) * even;
        return first;
    }
#endif
    return wavesAt(fromAnchor, pixel_m);
}

#ifdef MAP_VIEW
vec3 surroundings(vec3 direction, vec2 wobble) { return skyLight(direction); }
vec4 bed(vec2 wobble, vec3 filtered) { return vec4(0.0); }
#else
uniform sampler2D reflectionTexture;

vec3 surroundings(vec3 direction, vec2 wobble) {
    vec2 uv = (vec2(screenPixel()) + 1.0) / screenSize;
    vec4 mirrored = textureLod(reflectionTexture, uv + wobble, 0.0);
    return mirrored.rgb * mirrored.rgb + (1.0 - mirrored.a) * cloudedSky(direction, weatherAtEye());
}

vec4 bed(vec2 pixels, vec3 filtered) {
    ivec2 bent = ivec2(vec2(screenPixel()) + 0.5 + clamp(pixels, -24.0, 24.0));
    bent = texelFetch(waterGBuffer, bent, 0).x == bodyNumber() ? bent : screenPixel();
    return vec4(toLinear(texelFetch(sceneColorTexture, bent, 0).rgb) * filtered, 1.0);
}
#endif

// From below: the sky through Snell's window, and the depths mirrored all around it.
vec4 underside(vec3 toEye, vec3 normal) {
    vec3 outward = refract(-toEye, -normal, REFRACTIVE_INDEX);
    float passed = outward == vec3(0.0) ? 0.0 : 1.0 - fresnel(dot(outward, normal));
    vec3 sky = 1.3 * skyLight(outward) + 3.0 * sunlight * pow(max(dot(outward, toSun), 0.0), 120.0);
    return vec4(mix(feature_color.rgb * (1.3 + 2.0 * dot(normal.xy, toEye.xy)), sky, passed), 1.0);
}

// Ragged bands that run up the shore, and whitecaps on the highest crests.
float foam(Waves waves, float crest, float swell, float shore_m, float pixel_m) {
    float surf_m = 0.5 + 6.0 * feature_height_m + 0.6 * feature_flow_m_s;
    float inSurf = max(1.0 - shore_m / surf_m, 0.0), amount = 0.0;
    if (inSurf > 0.0) {
        float surge = phasor(2.0 * shore_m / surf_m + cycle(0.5 / feature_period_s) + 0.08 * waves.grain).x;
        amount = sqrt(inSurf) * (0.55 + 0.4 * surge) * min(0.5 + 5.0 * feature_height_m + feature_flow_m_s, 1.1);
    }
    amount = max(amount, swell * clamp(0.55 + 0.9 * (crest - feature_breaking), 0.0, 0.9));
    float lace = smoothstep(0.0, 0.5, amount - 0.25 - 0.45 * abs(waves.grain)) * min(surf_m / pixel_m, 1.0);
    return (lace + (1.0 - swell) * feature_whitecaps * max(1.0 + 2.0 * waves.grain, 0.0)) * feature_foam;
}

vec4 water(float shore_m, float deep_m) {
    Ray ray = pixelRay();
    float level = depthOfLevel(ray), depth = level;
    vec3 toEye = -normalize(ray.step), swell = vec3(0.0);
    float pixel_m = pixelSize_m(depth, toEye);
    float swelling = (1.0 - smoothstep(0.03, 0.12, pixel_m / feature_wavelength_m)) * step(feature_flow_m_s, 0.0);
    if (swelling > 0.0 && toEye.z > 0.0 && feature_height_m > 0.0)
        swell = displaced(ray, anchor.xy, swelling, depth);
    vec2 fromAnchor = ray.start.xy + ray.step.xy * depth - anchor.xy;
    Waves waves = carriedWaves(fromAnchor, pixel_m, shore_m);
    EyeWeather here = weatherAtEye();
    waves.slope += swell.xy + rainSlope(fromAnchor * metresPerUnit(), pixel_m, here.rain);
    waves.gain = mix(waves.gain, 1.0, swelling);
    vec3 normal = normalize(vec3(-waves.slope, 1.0));
    if (toEye.z < 0.0)
        return underside(toEye, normal);

    float height_m = 0.25 * feature_height_m * swell.z;
    float refracted = sqrt(1.0 - (1.0 - toEye.z * toEye.z) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));
    float bedLight = exp(-max(deep_m + height_m, 0.0) * (1.0 + 1.0 / refracted) / feature_clarity_m);
    vec4 tint = mix(feature_color, feature_shallow_color, sqrt(bedLight));
    // Light shines through the crests.
    tint.rgb = mix(tint.rgb, feature_shallow_color.rgb, 0.09 * max(swell.z + 0.5, 0.0) * min(feature_height_m, 1.0));
    float lit = 0.8 + 0.25 * toSun.z + 1.6 * dot(normal.xy, toSun.xy + 0.5 * toEye.xy);
    vec4 body = vec4(tint.rgb * max(lit, 0.3), 1.0) * (1.0 - 0.75 * bedLight);
    vec2 tilt = vec2(dot(normal.xy, vec2(-toEye.y, toEye.x)), -dot(normal.xy, toEye.xy));
    if (bedLight > selectByQuality(0.06, 0.02, 0.01)) {
        vec3 filtered = mix(vec3(0.8), 1.2 * sqrt(feature_shallow_color.rgb), 1.0 - bedLight);
        body += bed(0.5 * tilt * deep_m / pixel_m, filtered * (lit - 0.1)) * 0.75 * bedLight;
    } else {
        body /= body.a;
    }

    // Rough water shows the facets that lean toward the eye, which reflect less.
    float facing = max(dot(normal, toEye), 0.0);
    float reflected = fresnel(min(facing + 0.6 * sqrt(waves.unresolved) * (1.0 - facing), 1.0));
    // Near the shore a reflection keeps still, as what it shows is close.
    vec2 wobble = tilt * vec2(0.08, -0.35) * min(shore_m / (60.0 * pixel_m), 1.0) * (1.0 - 0.7 * waves.far);
    vec4 color = mix(body * tint.a, vec4(surroundings(reflect(-toEye, normal), wobble), 1.0), reflected);
#ifndef MAP_VIEW
    color = mix(color, vec4(sunlight, 1.0), glitter(waves, toEye) * (1.0 - here.overcast));
#endif
    color = mix(color, vec4(FOAM * min(lit, 1.1), 1.0), min(foam(waves, swell.z, swelling, shore_m, pixel_m), 1.0));
    // The edge runs up and down a beach.
    float swash_m = 0.08 * feature_height_m * swelling * (1.0 - feature_has_no_bed) * (1.0 - phasor(cycle(0.5 / feature_period_s) + 0.04 * swell.z).x);
    return color * (swash_m > 0.0 ? smoothstep(-0.03, 0.02, deep_m - swash_m) : 1.0);
}

#ifdef SOFT_PARTICLE_SIZE
// Also beside the shore, where enlarge.frag blends it in. Square roots suit eight bits.
void main() {
    vec4 survey = texelFetch(waterGBuffer, screenPixel(), 0);
    if (survey.x != bodyNumber()) {
        for (int i = 0; i < 4; i++) {
            vec4 beside = texelFetch(waterGBuffer, screenPixel() + 3 * ivec2(i & 1, i >> 1) - 1, 0);
            survey = beside.x == bodyNumber() ? beside : survey;
        }
    }
    fragColor = vec4(0.0);
    if (survey.x == bodyNumber())
        fragColor = sqrt(max(water(survey.y, survey.w), 0.0));
    else
        discard;
}
#else
void main() {
    vec4 survey = texelFetch(waterGBuffer, screenPixel(), 0);
    // A branch and not a discard: software renderers run on past a discard.
    fragColor = vec4(0.0);
    if (survey.x == bodyNumber())
        fragColor = behindStaticEffects(water(survey.y, survey.w) * survey.z * opacity);
}
#endif
