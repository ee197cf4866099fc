// Fog and the haze of falling rain and snow, by Koschmieder's law, and the cloud above them.
#define VOLUME_SIZE
#include "weather/ray.glsl"
#include "weather/cloud.glsl"
#include "lib/sky.glsl"
#include "lib/volume_output.glsl"

#define MOST_HAZE_STEPS int(selectByQuality(10.0, 13.0, 16.0))
#ifdef MAPPED
#define MOST_CLOUD_STEPS int(selectByQuality(40.0, 52.0, 64.0))
#else
#define MOST_CLOUD_STEPS int(selectByQuality(20.0, 28.0, 36.0))
#endif
const float OPAQUE = 5.5;  // as an optical depth
const float FARTHEST_M = 200000.0;
const vec3 SHADE_TINT = vec3(0.84, 0.95, 1.12);

float metresPerDepth, jitter;

struct Gathered {
    vec2 light;    // scattered toward the eye: from the sun, and from the sky
    vec3 moments;  // x is the optical depth
    float passed;
};

void gather(inout Gathered sofar, float opticalDepth, float near, float far, vec2 lit) {
    // What lies behind full cover would only pull the moments away.
    float seen = min((OPAQUE + 0.1 - sofar.moments.x) / (opticalDepth + 1e-9), 1.0);
    float passed = exp(-opticalDepth);
    sofar.light += lit * sofar.passed * (1.0 - passed);
    sofar.passed *= passed;
    sofar.moments += depthMoments(opticalDepth * seen, near, mix(near, far, seen));
}

// The depths at which the ray enters and leaves the box between two heights.
vec2 span(float low_m, float high_m) {
    vec3 toLow = (vec3(feature_bounds.xy, low_m) - start) / advance;
    vec3 toHigh = (vec3(feature_bounds.xy + feature_bounds.zw, high_m) - start) / advance;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    float near = max(max(entries.x, entries.y), max(entries.z, 0.0));
    return vec2(near, min(min(min(exits.x, exits.y), near + FARTHEST_M / metresPerDepth), min(exits.z, sceneDepth())));
}

// The depth that the ray may skip from a spot with no weather.
float clearAhead(vec2 spot) { return max(-spot.x, 0.0) / (metresPerUnit() * length(advance.xy)); }

Gathered haze() {
    Gathered sofar = Gathered(vec2(0.0), vec3(0.0), 1.0);
    float top_m = feature_top_m, densest = max(feature_extinction.x, feature_extinction.y);
    bool capped = feature_cloud_m > 0.0 && top_m > 0.9 * feature_base_m;
    vec2 depths = span(sceneDepth() < SKY_DEPTH ? -top_m : 0.0, capped ? top_m + 0.1 * feature_cloud_scale_m : top_m);
    float across = depths.y - depths.x;
    if (across <= 0.0 || densest <= 0.0)
        return sofar;
    // Fewer steps far away, and closer ones where the ray enters a thick haze.
    int steps = clamp(int(across / (0.02 * depths.x + 0.004 / feature_tiles_per_unit)) + 3, 3, MOST_HAZE_STEPS);
#ifdef MAPPED
    steps = 32;
#endif
    float crowding = clamp(0.25 * log2(across * metresPerDepth * densest), 0.0, 1.0);
    float fall_m_s = mix(max(feature_drop_m_s, 4.0), 3.0, step(feature_rain_share.x, 0.0));
    vec2 lean = inverse(footprintToMetres()) * feature_wind_m_s * (0.4 / fall_m_s) * feature_patchiness;
    float near = depths.x, overhead = daylight();
    for (int i = 1; i <= steps && sofar.moments.x < OPAQUE; i++) {
        float share = float(i) / float(steps);
        float far = depths.x + across * mix(share, share * share * share, crowding);
#ifdef MAPPED
        // Showers are small and far apart, so the steps are short within them and leap between.
        far = min(near + min(0.1 * near + 500.0 / metresPerDepth, across / 3.0) * (1.0 + 6.0 * share * share * share), depths.y);
        if (near >= depths.y)
            break;
#endif
        vec3 point = start + advance * mix(near, far, jitter);
        vec2 spot = footprintAt(point.xy);
        if (spot.x > 0.0) {
            vec4 noise = noiseAt(patternAt(point.xy + lean * (point.z - top_m)) * (capped ? 1.0 : 2.0));
            float height = point.z / (top_m * (1.0 - 0.32 * noise.g * noise.g - 0.1 * noise.b - 0.04 * noise.a));
            float density = presence(vec2(spot.x * (0.4 + 1.2 * noise.g), spot.y));
#ifndef MAPPED
            // Rain falls in streaks from under the cloud's body, not from its rim.
            float shaft = smoothstep(0.15, 1.4, spot.x / feature_cloud_edge_m + 0.9 * (noise.g + noise.b - 1.0) * min(spot.x / feature_cloud_edge_m, 0.6));
            density *= capped ? mix(1.0, shaft * shaft, feature_patchiness) : 1.0;
#endif
            density *= capped ? 1.0 : fadeOut(0.8, 1.0, height);
            density *= mix(1.0, 5.4 * noise.b * noise.b * noise.g + 0.2, feature_patchiness);
            float gloom = mix(1.0, overhead, smoothstep(-0.6, 0.7, spot.x / feature_cloud_edge_m));
            float snowy = min(atHeight(feature_snow_share, point.z), 1.0);  // snow lights the air from below
            vec2 lit = capped
                ? gloom * vec2(0.5 * snowy, 0.95 - 0.4 * clamp(point.z / top_m, 0.0, 1.0))
                : gloom * mix(vec2(0.3, 0.45), vec2(0.92 - 0.6 * noise.g, 0.2), smoothstep(0.5, 1.0, height));
            gather(sofar, atHeight(feature_extinction, point.z) * density * (far - near) * metresPerDepth, near, far, lit);
        }
#ifdef MAPPED
        far = max(far, mix(near, far, jitter) + clearAhead(spot));
#endif
        near = far;
    }
    return sofar;
}

Gathered cloud() {
    Gathered sofar = Gathered(vec2(0.0), vec3(0.0), 1.0);
    vec2 depths = span(feature_base_m, feature_base_m + feature_cloud_m);
    if (depths.y <= depths.x || feature_cloud_m <= 0.0)
        return sofar;
    float scale_m = feature_cloud_scale_m, scale = scale_m / metresPerDepth;
    vec3 sunward = vec3(inverse(footprintToMetres()) * toSun.xy, toSun.z) * (0.16 * scale_m);
    float forward = dot(normalize(vec3(footprintToMetres() * advance.xy, advance.z)), toSun);
    float tall = smoothstep(2000.0, 6000.0, feature_cloud_m);
    float silver = pow(max(forward, 0.0), 6.0);
    float depth = depths.x, stride = 0.0, before = -1.0;
    for (int i = 0; i < MOST_CLOUD_STEPS && depth < depths.y && sofar.moments.x < OPAQUE; i++) {
        // The least stride grows with distance, and so as to reach the far side in the steps left.
        float left = float(MOST_CLOUD_STEPS - i);
        float least = max(selectByQuality(1.7, 1.25, 1.0) * (0.035 * scale + 0.006 * depth), min(2.5 * (depths.y - depth) / (left * left + 1.5), 0.05 * depth + 0.1 * scale));
        stride = max(least, min(-0.55 * before, 0.6) * scale * float(i > 0));
        float far = min(depth + stride, depths.y);
        vec3 point = start + advance * mix(depth, far, jitter);
        vec2 spot = footprintAt(point.xy);
        float below = underTop(point, spot), inside = below + 0.14;
        if (inside > 0.0) {
            vec2 billows = cloudBillows(point);
            float above = (point.z - feature_base_m) / scale_m, ceiling = (feature_cloud_m / scale_m - above);
            float puff = 0.42 * billows.x + 0.12 * billows.y;
            inside = min(below + puff, min(2.0 * above - 0.05 + 0.7 * puff, 2.0 * ceiling - 0.1 + puff));
            if (inside > 0.0) {
                vec3 beside = point + sunward;
                float shadowed = underTop(beside, footprintAt(beside.xy)) + 0.42 * cloudBillows(beside).x;
                shadowed = max(min(shadowed, 2.0 * (ceiling - 0.16 * toSun.z)) + 0.1, 0.0);
                float sun = exp(-7.0 * shadowed) * smoothstep(0.0, 0.3, above + 0.3 * (1.0 - toSun.z) - 0.1 * tall + 0.5 * puff) + silver * exp(-9.0 * (below + puff));
                float overhead_m = max(below + 0.5 * puff, 0.0) * feature_cloud_m * 1.9 + (0.25 + 0.3 * tall) * (feature_cloud_m - above * scale_m);
                float sky = daylightUnder(overhead_m) * (0.62 + 0.55 * puff);
                float density = min(inside * 14.0, 1.0) * 22.0 / sqrt(scale_m * 900.0);
#ifndef MAPPED
                density *= spot.y;
#endif
                gather(sofar, density * (far - depth) * metresPerDepth, depth, far, vec2(0.72 * sun, sky * (1.0 - 0.45 * min(sun, 1.0))));
            }
        }
        before = inside;
        depth = max(far, mix(depth, far, jitter) + clearAhead(spot));
    }
    return sofar;
}

vec4 colored(Gathered air) {
    float hidden = 1.0 - air.passed;
    vec3 light = (air.light.x * mix(sunlight, vec3(sunlight.r), 0.35) * 1.08 + air.light.y * mix(SHADE_TINT * horizon.g / 0.74, vec3(sunlight.r), 0.3)) * feature_color.rgb;
    // The clear air in front of it.
    float depth = air.moments.y / (air.moments.x + 1e-9);
    light = mix(light, horizon * hidden, (1.0 - exp(-0.45 * hazePerUnit * depth)));
    return vec4(light, hidden) / (air.moments.x >= OPAQUE ? hidden : 1.0);
}

void main() {
    startRay();
    startPattern();
    metresPerDepth = length(vec3(footprintToMetres() * advance.xy, advance.z));
    // Four neighbours take their samples evenly apart, and enlarging averages them.
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    jitter = volumeStep > 2.0 ? 0.5 : 0.125 + 0.5 * float(parity.x ^ parity.y) + 0.25 * float(parity.y);

    bool fromAbove = start.z > feature_base_m;
    Gathered low = Gathered(vec2(0.0), vec3(0.0), 1.0), high = low;
    if (!fromAbove)
        low = haze();
    if (low.moments.x < OPAQUE)
        high = cloud();
    if (fromAbove && high.moments.x < OPAQUE)
        low = haze();
    vec4 front = colored(fromAbove ? high : low), back = colored(fromAbove ? low : high);
    writeVolume((front + (1.0 - front.a) * back) * feature_color.a, low.moments * feature_color.a, high.moments * feature_color.a);
}
