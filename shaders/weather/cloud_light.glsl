// This file lights a point in the cloud. Lengths are in the units of weather/cloud.glsl. Light that
// has scattered many times is one more term that fades more slowly than the direct beam.
// All numbers here are chosen for the look.
#include "weather/cloud.glsl"

// startCloudLight() sets these, which stay the same along a ray.
vec3 sunward;
float farSunStep;  // It differs between neighbours, so that the far samples cast no bands.
float forwardScattering;  // It makes the silver lining. It is near 1 toward the sun.

void startCloudLight(vec3 direction, float jitter_) {
    const float ASYMMETRY = 0.7;
    farSunStep = 0.65 + 0.7 * jitter_;
    sunward = normalize(vec3(inverse(footprintToMetres()) * toSun.xy * metresPerUnit(), toSun.z));
    // This is Henyey and Greenstein's phase function, as a share of its peak.
    float spread = 1.0 + ASYMMETRY * ASYMMETRY - 2.0 * ASYMMETRY * dot(direction, toSun);
    float ratio = (1.0 - ASYMMETRY) * (1.0 - ASYMMETRY) / spread;
    forwardScattering = ratio * sqrt(ratio);
}

// Returns how much of a stretch of the sun's ray lies in cloud, from the field in its middle.
float lengthInCloud(float inside, float stretch) {
    return clamp(0.3 * stretch + 1.4 * inside, 0.0, stretch);
}

// Returns the length of cloud between a point and the sun. `fineNear` is the fine bump one
// NEAR_STEP toward the sun.
const float NEAR_STEP = 0.035;

float cloudTowardSun(vec3 point, Shape shape, float fineNear) {
    const vec4 STEPS = vec4(NEAR_STEP, 0.16, 0.48, 1.25), STRETCHES = vec4(0.07, 0.2, 0.45, 1.0);
    vec3 near = point + sunward * STEPS.x, middle = point + sunward * STEPS.y;
    Shape ahead = shapeAt(middle), close = shape;
    close.inside = mix(shape.inside, ahead.inside, STEPS.x / STEPS.y);
    float bump = coarseBump(billowTiles(near, shape.phase)) + fineNear;
    float total = lengthInCloud(insideCloud(near, close, bump), STRETCHES.x);
    bump = coarseBump(billowTiles(middle, ahead.phase));
    total += lengthInCloud(insideCloud(middle, ahead, bump), STRETCHES.y);
    for (int i = 2; i < 4; i++) {
        vec3 far = point + sunward * (STEPS[i] * farSunStep);
        ahead = shapeAt(far);
        total += lengthInCloud(insideCloud(far, ahead, -0.02), STRETCHES[i]) * ahead.roughness;
    }
    return total;
}

// Returns the shares of the sun's light, the sky's light and the diffuse daylight that a point
// sends to the eye. The bumps are those of the billows there, coarse and fine.
vec3 cloudLight(vec3 point, Shape shape, vec2 bumps, float fineNear) {
    const float BEAM_EXTINCTION = 13.0, BEAM = 0.54, LINING = 2.6;
    const float SCATTERED_EXTINCTION = 3.6, SCATTERED = 0.28;
    const float SKY = 0.6, DIFFUSE = 0.36;
    const vec2 COLUMN_GAIN = vec2(2.2, 0.8);  // These are under the base and above it.
    const vec2 OPENNESS = vec2(3.0, 8.0);  // Bumps see more of the sky than hollows do.
    const float ICE_DENSITY = 0.35;  // Light reaches deep into an anvil.
    float path = cloudTowardSun(point, shape, fineNear) * mix(ICE_DENSITY, 1.0, shape.roughness);
    float beam = exp(-BEAM_EXTINCTION * path), scattered = exp(-SCATTERED_EXTINCTION * path);
    float sun = beam * (BEAM + LINING * forwardScattering)
        + scattered * SCATTERED * (1.0 + forwardScattering);

    // Under the base it is the other way round: what hangs lower has more cloud over it.
    float onTop = smoothstep(0.03, 0.2, point.z);
    float underneath = mix(-0.35, -0.9, feature_cover);
    float open = 1.0 + dot(bumps, OPENNESS) * mix(underneath, shape.roughness, onTop);
    open = clamp(open, 0.3, 1.35);
    float column = max(shape.inside + 0.4 * bumps.x, 0.0) * shape.roughness;
    float column_m = column * feature_cloud_m * mix(COLUMN_GAIN.x, COLUMN_GAIN.y, onTop);
    float through = daylightUnder(column_m), sky = through * through * mix(0.3, 1.0, onTop);
    // The eye gets used to the gloom under a thick cloud.
    float diffuse = mix(through, sqrt(through), 0.6) * (1.0 - 0.75 * scattered);
    vec3 light = vec3(sun, SKY * sky * open, DIFFUSE * diffuse * open);
#ifdef STORMS
    // A storm's foot lies in the shade of all that is above it, and its ice is brilliant.
    const vec3 AT_FOOT = vec3(0.3, 0.8, 0.5), IN_ICE = vec3(1.2, 1.5, 1.0);
    if (stormRadius > 0.0) {
        light *= mix(AT_FOOT, vec3(1.0), smoothstep(0.0, 0.35, point.z / cloudThickness));
        light *= mix(IN_ICE, vec3(1.0), shape.roughness);
    }
#endif
    return light;
}
