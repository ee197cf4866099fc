// This pass draws realistic water: displaced waves, reflections, the sun's glitter, the refracted
// bed, light that is absorbed with depth, and foam. The numbers here are chosen for the look.
#include "lib/output.glsl"
#include "water/optics.glsl"
#include "water/swell.glsl"
#include "water/foam.glsl"

// The swell fades out as a pixel grows between these shares of its wavelength.
const float SWELL_SHARP = 0.03, SWELL_BLURRED = 0.12;
const vec2 WOBBLE = vec2(0.08, -0.35);  // A tilt moves a reflection by these shares of the screen.
const float CALM_SHORE_PX = 60.0;

Waves flowingWaves(vec2 fromAnchor, float pixel_m, float shore_m) {
#ifdef FLOWS
    if (feature_flow_m_s > 0.0) {
        Waves first = wavesAt(fromAnchor - flowOffset(shore_m, 0.0), pixel_m);
        Waves second = wavesAt(fromAnchor - flowOffset(shore_m, 0.5), pixel_m);
        float share = secondCopyShare();
        // This keeps the variance of the blend steady.
        float gain = inversesqrt(share * share + (1.0 - share) * (1.0 - share));
        first.slope = mix(first.slope, second.slope, share) * gain;
        first.grain = mix(first.grain, second.grain, share) * gain;
        return first;
    }
#endif
    return wavesAt(fromAnchor, pixel_m);
}

vec4 water(float shore_m, float deep_m) {
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec3 toEye = -normalize(ray.step), swell = vec3(0.0);
    float pixel_m = pixelSize_m(depth, toEye);
    float swellShown = 1.0 - smoothstep(SWELL_SHARP, SWELL_BLURRED, pixel_m / feature_wavelength_m);
    swellShown *= step(feature_flow_m_s, 0.0);
    if (swellShown > 0.0 && toEye.z > 0.0 && feature_height_m > 0.0)
        swell = intersectSwell(ray, anchor.xy, swellShown, depth);
    vec2 fromAnchor = ray.start.xy + ray.step.xy * depth - anchor.xy;
    Waves waves = flowingWaves(fromAnchor, pixel_m, shore_m);
    EyeWeather weather = weatherAtEye();
    waves.slope += swell.xy + rainSlope(fromAnchor * metresPerUnit(), pixel_m, weather.rain);
    waves.gain = mix(waves.gain, 1.0, swellShown);
    vec3 normal = normalize(vec3(-waves.slope, 1.0));
    if (toEye.z < 0.0)
        return underside(toEye, normal);

    float lit = diffuseLight(normal, toEye);
    vec2 tilt = vec2(dot(normal.xy, vec2(-toEye.y, toEye.x)), -dot(normal.xy, toEye.xy));
    vec4 body = bodyLight(toEye, lit, swell.z, deep_m, 0.5 * tilt * deep_m / pixel_m);
    // Rough water shows the facets that lean toward the eye, which reflect less.
    float facing = max(dot(normal, toEye), 0.0);
    float reflected = fresnel(min(facing + 0.6 * sqrt(waves.unresolved) * (1.0 - facing), 1.0));
    // Near the shore a reflection keeps still, as what it shows is close.
    float offshore = min(shore_m / (CALM_SHORE_PX * pixel_m), 1.0);
    vec2 wobble = tilt * WOBBLE * offshore * (1.0 - 0.7 * waves.far);
    vec4 color = mix(body, vec4(reflectedLight(reflect(-toEye, normal), wobble), 1.0), reflected);
#ifndef MAP_VIEW
    color = mix(color, vec4(sunlight, 1.0), glitter(waves, toEye) * (1.0 - weather.overcast));
#endif
    float foamCover = min(foam(waves, swell.z, swellShown, shore_m, pixel_m), 1.0);
    color = mix(color, vec4(FOAM_COLOR * min(lit, 1.1), 1.0), foamCover);
    return color * swashAlpha(swell.z, swellShown, deep_m);
}

#ifdef SOFT_PARTICLE_SIZE
// At half size it also runs beside the shore, where upsample.frag blends it in. Colours are stored
// as square roots, which eight bits hold well.
void main() {
    vec4 gBuffer = texelFetch(waterGBuffer, screenPixel(), 0);
    if (gBuffer.x != bodyNumber()) {
        for (int i = 0; i < 4; i++) {
            vec4 beside = gBufferAt(screenPixel() + 3 * ivec2(i & 1, i >> 1) - 1);
            gBuffer = beside.x == bodyNumber() ? beside : gBuffer;
        }
    }
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber())
        fragColor = sqrt(max(water(gBuffer.y, gBuffer.w), 0.0));
    else
        discard;
}
#else
void main() {
    vec4 gBuffer = texelFetch(waterGBuffer, screenPixel(), 0);
    // This is a branch and not a discard, because software renderers run on past a discard.
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber())
        fragColor = behindStaticEffects(water(gBuffer.y, gBuffer.w) * gBuffer.z * opacity);
}
#endif
