// Fog, and the haze of falling rain and snow: Koschmieder's law along each ray through the polygon.
#include "lib/pixel.glsl"
#include "lib/footprint.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

uniform sampler2D noiseTexture;
flat in vec2 anchor;

const int STEPS = 24;
const float OPAQUE = 0.004;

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
vec4 noiseAt(vec2 uv) { return textureLod(noiseTexture, uv, 0.0); }

void main() {
    Ray ray = pixelRay();
    // In the box's own frame: xy from the anchor, and z from 0 at the lowest ground to 1 at the top.
    float tall_m = feature_heights_m.y - feature_heights_m.x;
    float tall = tall_m * heightToScene.x;
    vec3 start = vec3(ray.start.xy - anchor, (ray.start.z - heightFromEye(feature_heights_m.x)) / tall);
    vec3 advance = vec3(ray.step.xy, ray.step.z / tall);
    advance += vec3(equal(advance, vec3(0.0))) * 1e-12;

    vec3 toLow = (vec3(feature_bounds.xy, -1.0) - start) / advance;
    vec3 toHigh = (vec3(feature_bounds.xy + feature_bounds.zw, 1.0) - start) / advance;
    vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
    float near = max(max(entries.x, entries.y), max(entries.z, 0.0));
    float far = min(min(exits.x, exits.y), min(exits.z, sceneDepth()));

    mat2 toMetres = footprintToMetres();
    float metresPerDepth = length(vec3(toMetres * advance.xy, advance.z * tall_m));
    float stride = (far - near) / float(STEPS);
    float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec2 lean = feature_wind_m_s * (0.25 * tall_m / feature_fall_m_s);

    vec3 light = vec3(0.0);
    float clear = 1.0;
    for (int i = 0; i < STEPS && stride > 0.0 && clear > OPAQUE; i++) {
        vec3 point = start + advance * (near + stride * (float(i) + jitter));
        float inside_m = footprintAt(point.xy).x;
        if (inside_m > 0.0) {
            vec4 noise = noiseAt((toMetres * point.xy + lean * point.z) / feature_noise_tile_m);
            float top = 1.0 - 0.3 * noise.r;
            float density = smoothstep(0.0, feature_edge_m, inside_m * (0.4 + 1.2 * noise.g))
                * fadeOut(top - feature_top_fade, top, point.z);
            density *= mix(1.0, 3.0 * noise.b * noise.b + 0.15, feature_patchiness);
            float passed = exp(-feature_extinction * density * stride * metresPerDepth);
            float lit = mix(feature_shade, 1.0 - 0.35 * noise.r, smoothstep(0.55, 1.0, point.z / top));
            light += clear * (1.0 - passed) * lit;
            clear *= passed;
        }
    }
    if (clear <= OPAQUE) {
        light /= 1.0 - clear;
        clear = 0.0;
    }
    fragColor = vec4(light * feature_color.rgb, 1.0 - clear) * feature_color.a * opacity;
}
#endif
