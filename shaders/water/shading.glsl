// This file shades realistic water: waves, reflections, glitter, the bed, foam and the wet shore.
// The numbers here are chosen for the look.
#include "lib/output.glsl"
#include "water/optics.glsl"
#include "water/glitter.glsl"
#include "water/river.glsl"
#include "water/foam.glsl"
#include "water/surf.glsl"

#ifdef VOLUME_SIZE
#define SHADED_PIXELS (0.75 * volumeStep)
#else
#define SHADED_PIXELS 1.0
#endif

#ifdef MAP_VIEW
vec4 swellAtPixel() { return vec4(0.0); }
#else
// A texel holds where the water lies at rest, from the eye, then its depth and its level.
uniform sampler2D swellTexture;
uniform float swellStep;

// Returns the displaced water of this level at this pixel, or zeros if there is none.
vec4 swellAtPixel() {
    vec4 swell = targetTexel(swellTexture, ivec2(vec2(screenPixel()) / max(swellStep, 1.0)));
    return abs(swell.w - anchor.z) < 0.01 ? swell : vec4(0.0);
}
#endif

// This is the state of the water at a pixel, before it is lit.
struct Surface {
    Waves waves;
    Patches patches;
    float foam;   // Foam covers this share.
    float ebb_m;  // The water's edge lies so far in from its outline.
};

// Returns the direction away from the shore.
vec2 offshoreDirection(vec2 fromAnchor) {
    vec2 texel = feature_bounds.zw / feature_tile.zw;
    float here = basinAt(fromAnchor).x;
    vec2 beside = vec2(basinAt(fromAnchor + vec2(texel.x, 0.0)).x,
        basinAt(fromAnchor + vec2(0.0, texel.y)).x);
    return (beside - here) / (texel * metresPerUnit());
}

// Waves that are too small to see still leave a fine grain, which is faint from very far away.
vec2 grainSlope(vec2 at, vec3 toEye, float pixel_m, Waves waves) {
    const float STRENGTH = 0.27, FAINT_PIXEL_M = 6.0;
    float grain = STRENGTH * (1.0 - waves.swellShown) * inversesqrt(1.0 + pixel_m / FAINT_PIXEL_M);
    if (quality.x > 0.0 || grain == 0.0)
        return vec2(0.0);
    return facetSlope(at, 1.3 * pixel_m) * grain * min(0.3 + 1.8 * toEye.z, 1.0)
        * sqrt(waves.unresolved);
}

// A flood's currents raise low, smooth boils, which are longer than its wind's ripples.
vec2 boilSlope(vec2 at, float pixel_m) {
    const float SLOPE = 0.03;
    vec4 place = placeInSea(at);
    vec2 shown = smoothstep(2.0, 6.0, vec2(8.0, 3.6) * feature_wavelength_m / pixel_m);
    return SLOPE * toMapSlope(cascadeAt(place, vec2(0.0, 1.0)).xy * shown.x
        + cascadeAt(place, vec2(2.0, -1.0)).xy * shown.y);
}

// Here and in river(), `width_m` is a pixel's width on the water.
Surface stillWater(vec2 at, vec3 toEye, float width_m, vec2 basin) {
    float slant = slantOf(toEye.z), pixel_m = width_m * slant;
    Patches patches = windPatches(at, pixel_m, basin.x);
    float swell = mix(0.3, 1.0, offshoreShare(basin));
    Waves waves = wavesAt(at, toEye, width_m, patches.roughness, swell);
    waves.slope += grainSlope(at, toEye, pixel_m, waves);
    Surface surface = Surface(waves, patches, 0.0, 0.0);
    float amount = 0.0, share = feature_whitecaps * patches.roughness;
    if (feature_whitecaps > 2e-4 && waves.swellShown > 0.0) {
        amount = whitecaps(waves, share) * waves.swellShown;
        if (feature_whitecaps > 0.01)
            amount += windStreaks(at, pixel_m, share);
    }
    // Surf that is narrower than a pixel fades out, or it would be a row of dots.
    float surfShown = smoothstep(0.3, 2.5, surfWidth_m() / (pixel_m * sqrt(slant)));
    if (surfShown > 0.0 && basin.x < ROLLER_REACH * surfWidth_m()) {
        Surf surf = surfAt(at, basin.x);
        if (feature_kind == LAKE)
            surface.waves.slope += offshoreDirection(at - anchor.xy) * surf.slope * surfShown;
        amount = max(amount, surf.foam * surfShown * (feature_kind == FLOOD ? 0.5 : 1.0));
        surface.ebb_m = feature_kind == LAKE ? surf.ebb_m * surfShown : 0.0;
    }
#ifdef FLOODS
    surface.waves.slope += boilSlope(at, pixel_m);
    amount = max(amount, 0.2 * patches.lines * (1.0 - smoothstep(0.15, 0.8, pixel_m)));
#endif
    if (amount > 0.01)
        surface.foam = lace(at, width_m * sqrt(slant), amount);
    if (feature_whitecaps > 2e-3 && waves.swellShown < 1.0)
        surface.foam += specks(at, pixel_m, share * patches.roughness) * (1.0 - waves.swellShown);
    return surface;
}

#ifdef CURRENTS
// A model's current carries the surface along, and fast water runs white.
Surface carriedWater(vec2 at, vec3 toEye, float width_m, vec2 basin) {
    vec2 current = floodValuesAt(at - anchor.xy).xy;
    vec2 firstAt = at - driftOffset(current, 0.0), secondAt = at - driftOffset(current, 0.5);
    Surface surface = stillWater(firstAt, toEye, width_m, basin);
    Surface second = stillWater(secondAt, toEye, width_m, basin);
    float share = secondCopyShare(), pixel_m = width_m * slantOf(toEye.z);
    float gain = inversesqrt(share * share + (1.0 - share) * (1.0 - share));
    surface.waves.slope = mix(surface.waves.slope, second.waves.slope, share) * gain;
    surface.waves.ripples = mix(surface.waves.ripples, second.waves.ripples, share) * gain;
    float amount = 0.4 * smoothstep(0.5, 4.0, length(current));
    surface.foam = mix(surface.foam + lace(firstAt, pixel_m, amount),
        second.foam + lace(secondAt, pixel_m, amount), share);
    return surface;
}
#endif

#ifdef FLOWS
Surface river(vec2 at, vec3 toEye, float width_m, float shore_m, Reach reach) {
    float pixel_m = width_m * slantOf(toEye.z);
    Patches patches = currentPatches(at, pixel_m, shore_m);
    // Steep reaches run white.
    float rapids = smoothstep(0.02, 0.15, reach.grade) * min(0.5 * feature_flow_m_s, 1.0);
    patches.roughness *= (0.4 + 0.6 * smoothstep(0.0, 0.2 * feature_width_m, shore_m)) + rapids;
    vec2 firstAt = at - flowOffset(shore_m, 0.0), secondAt = at - flowOffset(shore_m, 0.5);
    Waves waves = wavesAt(firstAt, toEye, width_m, patches.roughness, 1.0);
    Waves second = wavesAt(secondAt, toEye, width_m, patches.roughness, 1.0);
    float share = secondCopyShare();
    // This keeps the variance of the blend steady.
    float gain = inversesqrt(share * share + (1.0 - share) * (1.0 - share));
    waves.slope = mix(waves.slope, second.slope, share) * gain;
    waves.ripples = mix(waves.ripples, second.ripples, share) * gain;
    waves.height = 0.0;
    waves.slope += grainSlope(at, toEye, pixel_m, waves);
    float amount = patches.lines * min(0.11 * feature_flow_m_s, 0.35);
    amount += 0.4 * rapids * min(patches.roughness, 2.0) * patches.silt;
    float foam = 0.0;
    if (amount > 0.01)
        foam = mix(lace(firstAt, pixel_m, amount), lace(secondAt, pixel_m, amount), share);
    return Surface(waves, patches, foam, barWidth_m(at, pixel_m, reach, patches.silt));
}
#endif

// Returns the light that rough water reflects, and its share of all the light.
vec4 reflection(Waves waves, vec3 toEye, float displaced, float offshore, EyeWeather weather) {
    const vec2 WOBBLE = vec2(0.08, 0.55);  // A tilt moves a reflection by these shares of a screen.
    // An eye sees more of the facets that lean toward it, unless the mesh has hidden the others.
    float variance = 0.5 * (waves.unresolved + 0.6 * waves.resolved * (1.0 - displaced));
    float lean = variance / (toEye.z + 0.8 * sqrt(variance) + 1e-4);
    vec3 normal = normalize(vec3(lean * toEye.xy - waves.slope, 1.0));
    vec2 tilt = vec2(dot(normal.xy, vec2(-toEye.y, toEye.x)), -dot(normal.xy, toEye.xy));
    vec3 direction = reflect(-toEye, normal);
    // A ray that leaves downward meets another wave, which mirrors less of the sky.
    float facing = max(dot(normal, toEye), 0.0) + max(-direction.z, 0.0);
    direction.z = abs(direction.z);
    vec3 light = cloudedSky(direction, weather);
    float landShare = mirroredLandShare(toEye.z);
    if (landShare > 0.0) {
        vec4 land = landShare * mirroredLand(tilt * WOBBLE * offshore, sqrt(waves.unresolved));
        light = land.rgb + (1.0 - land.a) * light;
    }
    return vec4(light, fresnel(min(facing + 0.25 * sqrt(waves.unresolved), 1.0)));
}

vec4 water(float shore_m, float deep_m, Reach reach) {
    const float CALM_SHORE_PX = 40.0, SLICK_SHEEN = 0.02, WET_DARKENING = 0.3;
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray), displaced = 0.0;
    vec3 toEye = -normalize(ray.step), point = ray.start + ray.step * depth;
    vec2 at = point.xy;
    vec4 swell = vec4(0.0);
#ifdef CRESTS
    swell = swellAtPixel();
#else
    if (feature_slopes + feature_flow_m_s == 0.0 && displacedShare(0.5 * depth) > 0.0)
        swell = swellAtPixel();
#endif
    if (swell.z > 0.0) {
        at = swell.xy;
        depth = swell.z;
        point = ray.start + ray.step * depth;
        displaced = displacedShare(length(point));
        if (feature_kind == LAKE) {
            vec2 basin = basinAt(at - anchor.xy);
            shore_m = basin.x;
            deep_m = waterDepth_m(basin);
        }
        toEye = normalize(vec3(toEye.xy, max(toEye.z, 1e-3)));
    }
    float width_m = pixelSize(depth) * metresPerUnit() * SHADED_PIXELS;
    float pixel_m = width_m * slantOf(toEye.z);
    Surface surface;
#ifdef FLOWS
    if (feature_flow_m_s > 0.0) {
        surface = river(at, toEye, width_m, shore_m, reach);
        // Bars and pools vary a river's depth.
        float offBar = smoothstep(surface.ebb_m, 0.5 * feature_width_m, shore_m);
        deep_m = max(deep_m - SHORE_SLOPE * surface.ebb_m * (1.0 - offBar), 0.0);
        deep_m *= 1.7 - 1.2 * surface.patches.silt;
    } else
#endif
#ifdef CURRENTS
    surface = carriedWater(at, toEye, width_m, vec2(shore_m, deep_m));
#else
    surface = stillWater(at, toEye, width_m, vec2(shore_m, deep_m));
#endif
    Waves waves = surface.waves;
    EyeWeather weather = weatherAtEye();
    WaterLight light = lightOnWater(point, weather);
    waves.slope += rainSlope((at - anchor.xy) * metresPerUnit(), pixel_m, weather.rain);
    vec3 normal = normalize(vec3(-waves.slope, 1.0));
    if (toEye.z < 0.0)
        return underside(toEye, normal, light) * feature_opacity;

    vec2 tilt = vec2(dot(normal.xy, vec2(-toEye.y, toEye.x)), -dot(normal.xy, toEye.xy));
    vec2 bend = 0.5 * tilt * deep_m / pixel_m;
    vec4 color = bodyLight(toEye, normal, light, waves, deep_m, surface.patches.silt, bend,
        causticsAt(at, waves, pixel_m, deep_m));
    float offshore = clamp(shore_m / (CALM_SHORE_PX * pixel_m), 0.15, 1.0);
    vec4 mirrored = reflection(waves, toEye, displaced, offshore, weather);
    // Gusts are dark and slicks are bright, also from above.
    float sheen = (1.0 - min(surface.patches.roughness, 1.6)) * (1.0 - waves.swellShown)
        * min(100.0 * feature_mean_square_slope, 1.0);
    sheen *= 1.0 + 0.9 * smoothstep(10.0, 60.0, pixel_m);  // This makes up for the haze.
    color.rgb *= 1.0 + 0.2 * sheen;
#if defined(FLOODS) && !defined(MAP_VIEW)
    // With its ripples too small to see, a muddy flood would look like bare ground.
    const float FAR_SHEEN = 0.16;
    const vec3 FAR_TINT = vec3(0.9, 0.95, 0.6);  // Brown and blue would make mauve.
    float farSheen = FAR_SHEEN * smoothstep(0.05, 1.5, sqrt(pixel_m)) * (1.0 + 0.25 * sheen);
    farSheen *= max(1.0 - 1.0 / (feature_fresnel + 1e-6), 0.0);
    mirrored.rgb *= mix(vec3(1.0), FAR_TINT, min(2.0 * farSheen / FAR_SHEEN, 1.0));
    mirrored.a = mix(mirrored.a, 1.0, farSheen);
#endif
    mirrored.a = clamp(mirrored.a + SLICK_SHEEN * sheen * feature_fresnel, 0.0, 1.0);
    color = mix(color, vec4(mirrored.rgb, 1.0), mirrored.a);
#ifndef MAP_VIEW
    vec3 glint = feature_specular_color * glitter(light.beam, waves, at, pixel_m, toEye);
    // Facets that mirror the sun do not mirror the blue sky.
    color.rgb = color.rgb / (1.0 + 2.0 * glint.r) + glint;
#endif
    float foam = min(surface.foam * feature_foam * 1.2, 1.0);
    if (foam > 0.0) {
        // Foam is lumpy, and shades itself.
        vec3 lit = mattLight(light, normalize(vec3(normal.xy, 1.0) + 0.3 * toSun));
        lit *= mix(vec3(0.6, 0.72, 0.82), vec3(1.08), smoothstep(-1.6, 0.9, waves.ripples));
        color = mix(color, vec4(foamColor(foam) * lit, 1.0), foam);
    }
    // Where the water has drawn back, the ground is wet.
    float covered = smoothstep(-1.0, 0.0, (shore_m - surface.ebb_m) / (0.03 + pixel_m));
    float wetness = smoothstep(0.0, 0.5 * surface.ebb_m + 0.01, shore_m);
    wetness = max(wetness, 0.4 * feature_has_no_bed);
    vec4 wet = vec4(0.2 * mirrored.rgb * mirrored.a, WET_DARKENING) * wetness;
#ifdef FLOWS
    if (feature_flow_m_s > 0.0 && covered < 1.0)
        wet = riverBank(shore_m, surface.ebb_m - shore_m, surface.patches, light);
#endif
    color = mix(wet, color, surface.ebb_m > 0.0 ? covered : 1.0) * feature_opacity;
    return inHaze(color, point);
}
