// This file lights a model by the sun and the sky. Numbers with no source are chosen for the look.
#include "lib/light.glsl"

const float GROUND_ALBEDO = 0.25;
const float LEAST_ROUGHNESS = 0.1;  // A smoother surface's highlight would fall between pixels.

vec2 seenOfSunAndSky = vec2(1.0);  // The shader sets it before it shades a pixel.

vec3 directSun(vec3 facing) { return lightOn(facing, seenOfSunAndSky.x, 0.0); }

// Returns the light that a white matte surface sends back.
vec3 daylight(vec3 facing) { return lightOn(facing, seenOfSunAndSky.x, seenOfSunAndSky.y); }

// Returns the (1 - cos)^5 of Schlick's approximation. Rounding can take the cosine above 1, and
// pow() is undefined for a negative base.
float schlickWeight(vec3 facing, vec3 toEye) {
    return pow(1.0 - min(abs(dot(facing, toEye)), 1.0), 5.0);
}

// Returns the sun's highlight, by the GGX distribution and visibility term of glTF's appendix B.
vec3 highlight(vec3 facing, vec3 toEye, float roughness) {
    float alpha2 = pow(max(roughness, LEAST_ROUGHNESS), 4.0);
    vec3 cosines = max(facing * mat3(normalize(toSun + toEye), toSun, toEye), 0.0);
    float spread = cosines.x * cosines.x * (alpha2 - 1.0) + 1.0;
    vec2 shadowing = cosines.yz + sqrt(alpha2 + (1.0 - alpha2) * cosines.yz * cosines.yz);
    float divisor = spread * spread * shadowing.x * shadowing.y;
    return directLight * seenOfSunAndSky.x * cosines.y * alpha2 / divisor;
}

// Returns the reflection of the sky, the ground and the sun, which roughness blurs into daylight.
vec3 reflection(vec3 facing, vec3 toEye, float roughness) {
    const float CLOUD_SHARE = 0.6;  // Without the white of clouds, gold would look green.
    const float HORIZON_BLUR = 0.02;
    vec3 mirrored = reflect(-toEye, facing);
    vec3 ground = GROUND_ALBEDO * daylight(vec3(0.0, 0.0, 1.0));
    vec3 sky = mix(skyLight(mirrored), daylight(mirrored), CLOUD_SHARE);
    float blur = HORIZON_BLUR + roughness;
    vec3 sharp = mix(ground, sky, smoothstep(-blur, blur, mirrored.z));
    return mix(
        sharp + highlight(facing, toEye, roughness), daylight(facing), roughness * roughness);
}
