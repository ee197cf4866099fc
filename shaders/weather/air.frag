// Fog, and the haze of falling rain and snow: Koschmieder's law along each ray through the polygon.
// Rain and snow fall from a cloud.
#define HALF_SIZE
#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

uniform sampler2D noiseTexture;
flat in vec2 anchor;

const int HAZE_STEPS = 14;
const int CLOUD_STEPS = 24;
const float CLOUD_OPTICAL_DEPTH = 9.0;
const float OPAQUE = 0.995;

#ifdef MAP_VIEW
// A see-through wash with slanting dashes for rain and dots for snow.
void main() {
    vec2 fromAnchor = pixelRay().start.xy - anchor;
    float inside_m = footprintAt(fromAnchor).x;
    float thickness = 1.0 - exp(-feature_extinction * 1000.0);
    float wash = (0.15 + 0.5 * thickness) * sqrt(smoothstep(0.0, feature_edge_m, inside_m));
    wash *= step(1e-9, feature_extinction);

    vec2 pixel = mat2(viewMatrix) * fromAnchor / pixelSize(1.0);
    vec2 cell = vec2(pixel.x - 0.35 * pixel.y, pixel.y) / 14.0;
    cell.y += 0.5 * mod(floor(cell.x), 2.0);
    vec2 within = (fract(cell) - 0.5) * 14.0;
    float rank = fract(dot(floor(cell), vec2(0.7548777, 0.5698403)));
    float rain = step(rank, feature_rain_share) * clamp(1.1 - abs(within.x), 0.0, 1.0) * step(abs(within.y), 4.0);
    float snow = step(1.0 - rank, feature_snow_share) * clamp(2.4 - length(within), 0.0, 1.0);
    vec4 color = vec4(feature_color.rgb * feature_shade, 1.0) * wash;
    color = mix(color, vec4(0.02, 0.10, 0.42, 1.0), 0.8 * rain * step(0.0, inside_m));
    color = mix(color, vec4(1.0), snow * step(0.0, inside_m));
    fragColor = color * feature_color.a * opacity;
}
#else
// The ray in the box's frame: xy from the anchor, z in metres above the lowest ground.
vec3 start, advance;
float metresPerDepth, jitter;

vec4 noiseAt(vec2 metres) { return textureLod(noiseTexture, metres / feature_noise_tile_m, 0.0); }

// The depths at which the ray enters and leaves the box between two heights.
vec2 span(float low_m, float high_m) {
    vec3 toLow = (vec3(feature_bounds.xy, low_m) - start) / advance;
    vec3 toHigh = (vec3(feature_bounds.xy + feature_bounds.zw, high_m) - start) / advance;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    return vec2(max(max(entries.x, entries.y), max(entries.z, 0.0)),
                min(min(exits.x, exits.y), min(exits.z, sceneDepth())));
}

// Both marches return the light scattered toward the eye, and the share of the view that is hidden.
vec2 gathered(vec2 sofar, float opticalDepth, float lit) {
    return sofar + vec2(lit, 1.0) * (1.0 - sofar.y) * (1.0 - exp(-opticalDepth));
}

vec2 haze() {
    float top_m = feature_top_m;
    // QGIS's mesh may dip below the lowest ground.
    vec2 depths = span(-top_m, top_m + 0.15 * feature_cloud_m);
    float stride = (depths.y - depths.x) / float(HAZE_STEPS);
    vec2 lean = feature_wind_m_s * (0.4 / feature_fall_m_s);
    bool capped = feature_cloud_m > 0.0;
    vec2 sofar = vec2(0.0);
    for (int i = 0; i < HAZE_STEPS && stride > 0.0 && sofar.y < OPAQUE; i++) {
        vec3 point = start + advance * (depths.x + stride * (float(i) + jitter));
        float inside_m = footprintAt(point.xy).x;
        if (inside_m > 0.0) {
            vec4 noise = noiseAt(footprintToMetres() * point.xy + lean * point.z);
            float height = point.z / (top_m * (1.0 - 0.4 * noise.r * noise.g - 0.1 * noise.b));
            float density = smoothstep(0.0, feature_edge_m, inside_m * (0.4 + 1.2 * noise.g));
            density *= capped ? 1.0 : fadeOut(0.8, 1.0, height);
            density *= mix(1.0, 3.0 * noise.b * noise.b * 2.0 * noise.g + 0.1, feature_patchiness);
            float lit = capped
                ? feature_shade * (1.25 - 0.65 * clamp(point.z / top_m, 0.0, 1.0))
                : mix(0.75, 1.08 - 0.4 * noise.r, smoothstep(0.5, 1.0, height));
            sofar = gathered(sofar, feature_extinction * density * stride * metresPerDepth, lit);
        }
    }
    return sofar;
}

// How tall the cloud stands here, as a share of its greatest thickness: round heaps on a dome.
float cloudTop(vec2 fromAnchor, out float underside) {
    float inside = clamp(footprintAt(fromAnchor).x / feature_cloud_edge_m, 0.0, 1.0);
    vec4 noise = noiseAt(footprintToMetres() * fromAnchor);
    float heaps = 0.45 * noise.r + 0.55 * noise.a;
    underside = 0.2 * noise.g * noise.r;
    return sqrt(max(inside - 0.9 * (1.0 - noise.a) * (1.0 - inside), 0.0)) * (0.3 + 0.7 * heaps);
}

vec2 cloud() {
    vec2 depths = span(feature_top_m, feature_top_m + feature_cloud_m);
    float stride = (depths.y - depths.x) / float(CLOUD_STEPS);
    vec2 sunward = inverse(footprintToMetres()) * toSun.xy * (0.25 * feature_cloud_m);
    float extinction = CLOUD_OPTICAL_DEPTH / feature_cloud_m;
    vec2 sofar = vec2(0.0);
    for (int i = 0; i < CLOUD_STEPS && stride > 0.0 && sofar.y < OPAQUE; i++) {
        vec3 point = start + advance * (depths.x + stride * (float(i) + jitter));
        float height = (point.z - feature_top_m) / feature_cloud_m, underside, unused;
        float below = cloudTop(point.xy, underside) - height;
        float density = smoothstep(0.0, 0.14, below) * smoothstep(underside, underside + 0.12, height);
        if (density > 0.0) {
            float shadowed = cloudTop(point.xy + sunward, unused) - height - 0.25 * toSun.z;
            float sunlit = fadeOut(-0.3, 0.12, shadowed) * smoothstep(0.0, 0.6, height);
            float lit = mix(feature_shade * (0.4 + 1.1 * height), 1.1, sunlit);
            sofar = gathered(sofar, extinction * density * stride * metresPerDepth, lit);
        }
    }
    return sofar;
}

// The ground darkens under the cloud.
float groundShade() {
    float depth = sceneDepth();
    vec3 ground = start + advance * depth;
    bool under = depth < FARTHEST && ground.z < feature_top_m && feature_cloud_m > 0.0;
    return under ? (0.85 - feature_shade) * smoothstep(0.0, feature_cloud_edge_m, footprintAt(ground.xy).x) * feature_patchiness : 0.0;
}

void main() {
    Ray ray = pixelRay();
    start = vec3(ray.start.xy - anchor, heightInMetres(ray.start.z) - feature_heights_m.x);
    advance = vec3(ray.step.xy, ray.step.z / heightToScene.x);
    advance += vec3(equal(advance, vec3(0.0))) * 1e-12;
    metresPerDepth = length(vec3(footprintToMetres() * advance.xy, advance.z));
    // Four neighbours start their steps evenly apart, and enlarging averages them.
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    jitter = 0.125 + 0.5 * float(parity.x ^ parity.y) + 0.25 * float(parity.y);

    vec2 low = haze(), high = feature_cloud_m > 0.0 ? cloud() : vec2(0.0);
    vec2 air = start.z > feature_top_m ? high + (1.0 - high.y) * low : low + (1.0 - low.y) * high;
    if (air.y >= OPAQUE)
        air /= air.y;
    air.y = mix(air.y, 1.0, groundShade());
    // Shade is bluer than sunlight.
    vec3 tint = mix(vec3(0.86, 0.96, 1.14), vec3(1.0), clamp(1.3 * air.x / max(air.y, 1e-4), 0.0, 1.0));
    fragColor = vec4(air.x * feature_color.rgb * tint, air.y) * feature_color.a * opacity;
}
#endif
