// This pass draws simple water: one colour under a drifting normal map. The numbers set the look.
#include "lib/sky.glsl"
#include "lib/time.glsl"
#include "lib/output.glsl"
#include "water/level.glsl"
#include "water/rain.glsl"

uniform sampler2D waveSlopes;

#ifdef HAS_NORMAL_MAP
const float STEEPNESS = -2.0;
#else
const float STEEPNESS = 0.16 * SLOPE_RANGE;
#endif
const float TEXELS_PER_PIXEL = 2.0;
const float SKY_REFLECTION = 0.6;
const float GLINT_SHARPNESS = 400.0;

vec2 octaveAt(vec2 tiles, float octave) {
    float shrink = intBitsToFloat((127 - int(octave)) << 23);  // This is exactly 2^-octave.
    vec2 uv = fract(feature_wave_origin.xy * shrink) + (feature_wave_origin.zw + tiles) * shrink;
    float drift = cycle(feature_speed_m_s * sqrt(shrink) / feature_tile_m);
    return textureLod(waveSlopes, uv - vec2(drift, 0.0), 0.0).xy - 0.5;
}

// Far away, the map doubles in size as often as it takes not to shimmer.
vec2 ripplesAt(vec2 fromAnchor, float pixel_m) {
    mat2 toTiles = mat2(feature_to_tiles);
    float tooFine = pixel_m * float(WAVE_TEXELS) / (TEXELS_PER_PIXEL * feature_tile_m);
    float octave = max(log2(tooFine), 0.0), finer = floor(octave);
    vec2 tiles = toTiles * fromAnchor;
    vec2 slope = mix(octaveAt(tiles, finer), octaveAt(tiles, finer + 1.0), fract(octave));
    slope = slope * toTiles * inversesqrt(abs(determinant(toTiles)));
    return slope * STEEPNESS * feature_amplitude / (1.0 + 0.25 * octave);
}

vec4 water(float shore_m) {
    Ray ray = pixelRay();
    float depth = depthOfLevel(ray);
    vec3 toEye = -normalize(ray.step);
    vec2 fromAnchor = ray.start.xy + ray.step.xy * depth - anchor.xy;
    float pixel_m = pixelSize_m(depth, toEye);
#ifdef FLOWS
    vec2 first = ripplesAt(fromAnchor - flowOffset(shore_m, 0.0), pixel_m);
    vec2 second = ripplesAt(fromAnchor - flowOffset(shore_m, 0.5), pixel_m);
    vec2 slope = mix(first, second, secondCopyShare());
#else
    vec2 slope = ripplesAt(fromAnchor, pixel_m);
#endif
    EyeWeather weather = weatherAtEye();
    slope += rainSlope(fromAnchor * metresPerUnit(), pixel_m, weather.rain);
    vec3 normal = normalize(vec3(-slope, 1.0));
    float lit = max(diffuseLight(normal, toEye), LEAST_DIFFUSE_LIGHT);
    vec4 color = vec4(feature_color.rgb * lit, 1.0) * feature_color.a;
    color = mix(color, vec4(horizon, 1.0), SKY_REFLECTION * fresnel(abs(dot(normal, toEye))));
    float shine = max(1.0 - GLINT_SHARPNESS * (1.0 - dot(normal, normalize(toEye + toSun))), 0.0);
    return mix(
        color, vec4(sunlight, 1.0), shine * shine * feature_specular * (1.0 - weather.overcast));
}

void main() {
    vec4 gBuffer = texelFetch(waterGBuffer, ivec2(gl_FragCoord.xy), 0);
    fragColor = vec4(0.0);
    if (gBuffer.x == bodyNumber())
        fragColor = behindStaticEffects(water(gBuffer.y) * gBuffer.z * opacity);
}
