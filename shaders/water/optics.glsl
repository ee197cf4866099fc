// This file gives the light that realistic water reflects and lets through. Numbers with no source
// are chosen for the look.
#include "lib/srgb.glsl"
#include "water/level.glsl"
#include "water/waves.glsl"
#include "water/lighting.glsl"

#ifdef MAP_VIEW
vec4 mirroredLand(vec2 wobble, float blur) { return vec4(0.0); }
vec4 refractedBed(vec2 pixels, vec3 tint) { return vec4(0.0); }
#else
uniform sampler2D reflectionTexture;

// `blur` is the root mean square slope of the waves that are too small to see.
vec4 mirroredLand(vec2 wobble, float blur) {
    const float SMEAR = 0.25, SKYWARD = 1.0;
    vec2 here = (vec2(screenPixel()) + 1.0) / screenSize, uv = here + wobble;
    vec4 mirrored = textureLod(reflectionTexture, uv, 0.0);
    if (mirrored.a == 0.0)
        mirrored = textureLod(reflectionTexture, here, 0.0);
    if (quality.x == 0.0) {
        // Ripples draw a reflection out toward the eye.
        for (float i = 1.0; i <= 4.0; i++) {
            vec2 beside = uv + vec2(0.0, SMEAR * blur * (i - 2.5) * 0.3);
            vec4 texel = textureLod(reflectionTexture, beside, 0.0);
            mirrored = mix(mirrored, texel, float(texel.a > 0.0) / (i + 1.0));
        }
    }
    // Rough water mirrors more of the sky above the land.
    return vec4(mirrored.rgb * mirrored.rgb, mirrored.a) * max(1.0 - SKYWARD * blur, 0.2);
}

// Returns the bed from some pixels away, unless that is off this water or off the screen.
vec4 refractedBed(vec2 pixels, vec3 tint) {
    const float MOST_PIXELS = 24.0;
    ivec2 bent = ivec2(vec2(screenPixel()) + 0.5 + clamp(pixels, -MOST_PIXELS, MOST_PIXELS));
    bool onScreen = all(lessThan(uvec2(bent), uvec2(screenSize)));  // A negative one wraps to huge.
    bent = onScreen ? bent : screenPixel();
    bent = waterAt(bent).x == bodyNumber() ? bent : screenPixel();
    return vec4(toLinear(texelFetch(sceneColorTexture, bent, 0).rgb) * tint, 1.0);
}
#endif

// From below, the surface shows the sky through Snell's window, and mirrors the depths around it.
vec4 underside(vec3 toEye, vec3 normal, WaterLight light) {
    const float SKY_GAIN = 1.3, SUN_GAIN = 3.0, SUN_SHARPNESS = 120.0;
    vec3 outward = refract(-toEye, -normal, REFRACTIVE_INDEX);
    float passed = outward == vec3(0.0) ? 0.0 : 1.0 - schlick(dot(outward, normal));
    vec3 sun = SUN_GAIN * light.beam * pow(max(dot(outward, toSun), 0.0), SUN_SHARPNESS);
    vec3 depths = feature_color.rgb * mattLight(light, vec3(0.0, 0.0, 1.0));
    depths *= 1.3 + 2.0 * dot(normal.xy, toEye.xy);
    return vec4(mix(depths, SKY_GAIN * skyLight(outward) + sun, passed), 1.0);
}

// Returns how much light the waves gather on the bed, in a net of bright lines. Its mean is 0.
float causticsAt(vec2 fromEye, Waves waves, float pixel_m, float deep_m) {
    const float NET_M = 12.0, STRENGTH = 1.3;
    float shown = (1.0 - smoothstep(0.04, 0.2, pixel_m)) * min(20.0 * sqrt(waves.resolved), 1.0);
    if (quality.x > 0.0 || shown == 0.0 || deep_m > 2.0 * feature_clarity_m)
        return 0.0;
    float repeats = powerOfTwo(round(log2(tileSize_m() / NET_M)));
    vec2 bent = fromEye + waves.slope * min(0.3 + deep_m, 1.2) / metresPerUnit();
    float holes = patternsAt(bent, repeats, 0.2).b + patternsAt(bent, 0.5 * repeats, -0.1).b;
    float net = 1.0 - 0.5 * holes;
    return STRENGTH * (net * net * net - 0.19) * shown * min(2.0 * deep_m, 1.0);
}

// Returns the colour of the light that the water scatters back. `bedLight` comes back from its bed.
vec4 scatteredColor(float bedLight, float deep_m, float silt) {
    // Shallows and plumes of silt are paler, the more so in turbid water.
    float turbid = 1.0 / (1.0 + feature_clarity_m * feature_clarity_m);
    float pale = turbid * (0.35 * silt * silt + 0.6 / (1.0 + 0.7 * deep_m));
    return mix(feature_color, feature_shallow_color, min(0.7 * sqrt(bedLight) + pale, 1.0));
}

// Returns the premultiplied light from within the water and from its bed. `bend` is the bed's
// shift in pixels, and `caustics` the share of light that the waves add there.
vec4 bodyLight(vec3 toEye, vec3 normal, WaterLight light, Waves waves, float deep_m, float silt,
        vec2 bend, float caustics) {
    const float BED_SHARE = 0.9, CREST_GLOW = 0.07;
    deep_m = max(deep_m + SIGMA_PER_WAVE_HEIGHT * feature_height_m * waves.height, 0.0);
    // Light goes straight down, and comes back at the angle that Snell's law gives.
    float cosine = sqrt(1.0 - (1.0 - toEye.z * toEye.z) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));
    float bedLight = exp(-deep_m * (1.0 + 1.0 / cosine) / feature_clarity_m);
    vec4 tint = scatteredColor(bedLight, deep_m, silt);
    // Light shines through the crests, most toward an eye that looks into it.
    float backlit = 0.5 - 0.5 * dot(toEye.xy, toSun.xy);
    float glow = max(waves.height + 0.3, 0.0) * min(feature_height_m, 1.0) * (1.0 - 0.4 * toEye.z);
    backlit *= min(0.15 + 2.0 * toSun.z, 1.0);  // Little of a low sun enters the water.
    // The water has its full colour from above. From the side it is darker, but for waves' faces.
    float fromTheSide = 0.48 + 0.4 / (1.0 + 2.0 * feature_clarity_m * feature_clarity_m);
    vec3 lit = mattLight(light, normal) * mix(fromTheSide, 1.0, toEye.z * dot(normal, toEye));
    // Turbid water scatters light close under its surface, so its ripples are shaded.
    lit *= 1.0 + 4.0 * (fromTheSide - 0.48) * dot(normal.xy, toSun.xy + toEye.xy);
    vec3 scattered = tint.rgb * max(lit, 0.0) + feature_shallow_color.rgb * CREST_GLOW * glow
        * (0.5 * ambientLight + light.beam * backlit);
    vec4 body = vec4(scattered, 1.0) * (1.0 - BED_SHARE * bedLight);
    if (bedLight > selectByQuality(0.04, 0.02, 0.01)) {
        vec3 filtered = mix(vec3(0.75), 1.2 * sqrt(feature_shallow_color.rgb), 1.0 - bedLight);
        filtered *= 1.0 + caustics * min(light.beam.g, 1.0);
        body += refractedBed(bend, filtered * mattLight(light, vec3(0.0, 0.0, 1.0)))
            * BED_SHARE * bedLight;
    } else {
        body /= body.a;
    }
    return body * tint.a;
}
