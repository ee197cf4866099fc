// This pass draws fog, the haze of falling rain and snow, and the cloud above them.
#define VOLUME_SIZE
#include "weather/march_haze.glsl"
#include "weather/march_cloud.glsl"

// Returns the premultiplied colour.
vec4 colorOf(Scattering sum) {
    float hidden = 1.0 - sum.transmittance;
    // Under a high sun, the eye takes a cloud for white.
    const float WHITENING = 0.85;
    vec3 sun = mix(sunlight, sunlight.ggg, WHITENING * smoothstep(0.12, 0.42, toSun.z));
    vec3 light = mat3(sun, ambientLight, diffuseDaylight()) * sum.light * feature_color.rgb;
    // The clear air in front of it adds its own haze.
    float meanDepth = sum.moments.y / (sum.moments.x + 1e-9);
    vec4 color = inHaze(vec4(light, hidden), pointAt(screenPixel(), meanDepth + 1e-3));
    color *= shareWithinReach(meanDepth * length(advance.xy));
    return color / (sum.moments.x >= OPAQUE ? hidden : 1.0);
}

void main() {
    startRay();
    startCloud();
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
