// This pass draws simple water: one colour under a drifting normal map. The numbers set the look.
#include "lib/output.glsl"
#include "water/level.glsl"
#include "water/lighting.glsl"

uniform sampler2D waveSlopes;

#ifdef HAS_NORMAL_MAP
const float STEEPNESS = -2.0;
#else
const float STEEPNESS = 0.16 * SLOPE_RANGE;
#endif
const float TEXELS_PER_PIXEL = 2.0;
const float SKY_REFLECTION = 0.6;
const float GLINT_SHARPNESS = 400.0;
const float RELIEF = 1.6;  // It brightens the ripples that face the light and the eye.

vec2 octaveAt(vec2 fromEye, float octave) {
    float shrink = powerOfTwo(-octave);
    vec2 uv = textureUv(fromEye, shrink);
    float drift = cycle(feature_speed_m_s * sqrt(shrink) / feature_tile_m);
    return textureLod(waveSlopes, uv - vec2(drift, 0.0), 0.0).xy - 0.5;
}

// Far away, the map doubles in size as often as it takes not to shimmer.
vec2 ripplesAt(vec2 fromEye, float pixel_m) {
    float tooFine = pixel_m * float(WAVE_TEXELS) / (TEXELS_PER_PIXEL * feature_tile_m);
    float octave = max(log2(tooFine), 0.0), finer = floor(octave);
    vec2 slope = mix(octaveAt(fromEye, finer), octaveAt(fromEye, finer + 1.0), fract(octave));
    return toMapSlope(slope) * STEEPNESS * feature_amplitude / (1.0 + 0.25 * octave);
}

#ifdef CLASSES
// Each has its colour, and its upper limit in w.
const vec4 classes[CLASS_COUNT] = vec4[](CLASSES);

vec3 classColor(vec2 fromAnchor) {
#ifdef CLASSES_BY_VALUE
    float value = floodValuesAt(fromAnchor).z;
#else
    float value = basinAt(fromAnchor).y;
#endif
    int index = 0;
    for (int i = 0; i < CLASS_COUNT - 1; i++)
        index += int(value > classes[i].w);
    return classes[index].rgb;
}
#endif

vec4 water(float shore_m) {
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec3 toEye = -normalize(ray.step), point = ray.start + ray.step * depth;
    float pixel_m = pixelSize_m(depth, toEye);
#if defined(CURRENTS)
    vec2 current = floodValuesAt(point.xy - anchor.xy).xy;
    vec2 first = ripplesAt(point.xy - driftOffset(current, 0.0), pixel_m);
    vec2 second = ripplesAt(point.xy - driftOffset(current, 0.5), pixel_m);
    vec2 slope = mix(first, second, secondCopyShare());
#elif defined(FLOWS)
    vec2 first = ripplesAt(point.xy - flowOffset(shore_m, 0.0), pixel_m);
    vec2 second = ripplesAt(point.xy - flowOffset(shore_m, 0.5), pixel_m);
    vec2 slope = mix(first, second, secondCopyShare());
#else
    vec2 slope = ripplesAt(point.xy, pixel_m);
#endif
    EyeWeather weather = weatherAtEye();
    WaterLight light = lightOnWater(point, weather);
    slope += rainSlope((point.xy - anchor.xy) * metresPerUnit(), pixel_m, weather.rain);
    vec3 normal = normalize(vec3(-slope, 1.0));
    float relief = max(1.0 + RELIEF * dot(normal.xy, toSun.xy + 0.5 * toEye.xy), 0.3);
#ifdef CLASSES
    // These colours must match their legend, so no light changes them.
    return vec4(classColor(point.xy - anchor.xy) * mix(1.0, relief, 0.4), 1.0) * feature_opacity;
#endif
    vec3 lit = mattLight(light, vec3(0.0, 0.0, 1.0)) * relief;
    vec4 color = vec4(feature_color.rgb * lit, 1.0) * feature_color.a;
    color = mix(color, vec4(horizon, 1.0), SKY_REFLECTION * fresnel(abs(dot(normal, toEye))));
    float miss = 1.0 - dot(normal, normalize(toEye + toSun));
    float shine = max(1.0 - GLINT_SHARPNESS * miss / feature_specular_spread, 0.0);
    color.rgb += light.beam * feature_specular_color * shine * shine;
    return inHaze(color * feature_opacity, point);
}

void main() {
    vec4 gBuffer = waterAt(screenPixel());
    if (gBuffer.x == bodyNumber())
        fragColor = behindStaticEffects(water(gBuffer.y) * gBuffer.z * opacity);
    else
        discard;
}
