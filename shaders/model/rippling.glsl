// This part of model.frag draws water that keeps the model's texture. The numbers set the look.
#include "lib/noise.glsl"

// Two layers of ripples drift downwind.
vec2 rippleSlope() {
    const float FINE_TILE = 16.0, COARSE_TILE = 64.0, COARSE_DRIFT_TILE = 40.0, WIND_SHARE = 0.15;
    const vec2 CALM_DRIFT = vec2(0.1, 0.03);
    vec2 drift = WIND_SHARE * feature_wind_m_s + CALM_DRIFT;
    vec2 fine = vec2(cycle(drift.x / FINE_TILE), cycle(drift.y / FINE_TILE));
    vec2 coarse = vec2(cycle(drift.y / COARSE_DRIFT_TILE), cycle(drift.x / COARSE_DRIFT_TILE));
    vec2 slope = noiseAt(local.xy / FINE_TILE - fine).ba;
    return slope + noiseAt(local.yx / COARSE_TILE - coarse).ab - 1.0;
}

vec4 rippling(vec3 facing, vec3 toEye) {
    const float STEEPNESS = 0.3, TEXTURE_BEND = 0.012, GLINT_SHARPNESS = 300.0;
    const float HEAD_ON_REFLECTANCE = 0.02;
    vec2 slope = rippleSlope();
    facing = normalize(facing + vec3(STEEPNESS * slope, 0.0));
    vec4 base = baseAt(TEXTURE_BEND * slope) * vec4(feature_color.rgb, 1.0);
    float grazing = schlickWeight(facing, toEye);
    float reflected = HEAD_ON_REFLECTANCE + (1.0 - HEAD_ON_REFLECTANCE) * grazing;
    float glint = pow(max(dot(facing, normalize(toEye + toSun)), 0.0), GLINT_SHARPNESS);
    vec4 color = vec4(base.rgb * daylight(facing), 1.0) * base.a;
    color = mix(color, vec4(skyLight(reflect(-toEye, facing)), 1.0), reflected);
    return mix(color, vec4(sunlight, 1.0), glint * seenOfSunAndSky.x);
}
