// This pass draws fog, the haze of falling rain and snow, and the cloud above them.
#define VOLUME_SIZE
#include "weather/march_haze.glsl"
#include "weather/march_cloud.glsl"

// Returns the premultiplied colour. The numbers are chosen for the look.
vec4 colorOf(Scattering sum) {
    const float SUN_GREYING = 0.35, SUN_GAIN = 1.08, SHADE_GREYING = 0.3;
    const vec3 SHADE_TINT = vec3(0.84, 0.95, 1.12);
    const float DAY_HORIZON = 0.74;  // The shade has its full tint where the horizon is so bright.
    const float HAZE_SHARE = 0.45;
    float hidden = 1.0 - sum.transmittance;
    vec3 grey = vec3(sunlight.r);
    vec3 sun = sum.light.x * mix(sunlight, grey, SUN_GREYING) * SUN_GAIN;
    vec3 sky = sum.light.y * mix(SHADE_TINT * horizon.g / DAY_HORIZON, grey, SHADE_GREYING);
    vec3 light = (sun + sky) * feature_color.rgb;
    // The clear air in front of it adds its own haze.
    float meanDepth = sum.moments.y / (sum.moments.x + 1e-9);
    light = mix(light, horizon * hidden, 1.0 - exp(-HAZE_SHARE * hazePerUnit * meanDepth));
    return vec4(light, hidden) / (sum.moments.x >= OPAQUE ? hidden : 1.0);
}

void main() {
    startRay();
    startPattern();
    metresPerDepth = length(vec3(footprintToMetres() * advance.xy, advance.z));
    // Four neighbours take their samples evenly apart, and upsampling averages them.
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    float dithered = 0.125 + 0.5 * float(parity.x ^ parity.y) + 0.25 * float(parity.y);
    jitter = volumeStep > 2.0 ? 0.5 : dithered;

    // The nearer of the two comes first, as it may hide the other.
    bool fromAbove = start.z > feature_base_m;
    Scattering haze = CLEAR, cloud = CLEAR;
    if (!fromAbove)
        haze = marchHaze();
    if (haze.moments.x < OPAQUE)
        cloud = marchCloud();
    if (fromAbove && cloud.moments.x < OPAQUE)
        haze = marchHaze();
    vec4 front = colorOf(fromAbove ? cloud : haze), back = colorOf(fromAbove ? haze : cloud);
    float alpha = feature_color.a;
    writeVolume(
        (front + (1.0 - front.a) * back) * alpha, haze.moments * alpha, cloud.moments * alpha);
}
