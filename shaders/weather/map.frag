// On the 2D map: a see-through wash, with slanting dashes for rain and dots for snow. A raster
// shows its rates in classes.
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/output.glsl"

uniform float peak_mm_h;

void main() {
    vec2 fromAnchor = pixelRay().start.xy - anchor, spot = footprintAt(fromAnchor);
#ifdef MAPPED
    const vec4 classes[] = vec4[](CLASSES);
    float rate_mm_h = peak_mm_h * pow(spot.y, 1.0 / EXTINCTION_POWER);
    vec3 hue = vec3(0.0);
    for (int i = classes.length() - 1; i >= 0; i--)
        hue = rate_mm_h <= classes[i].w ? classes[i].rgb : hue;
    vec4 color = vec4(hue, 1.0) * 0.85 * smoothstep(0.02, 0.12, rate_mm_h);
#else
    float thickness = max(1.0 - exp(-feature_extinction.x * 1000.0), 0.5 * feature_cover);
    float wash = (0.15 + 0.5 * thickness) * sqrt(smoothstep(0.0, feature_edge_m, spot.x)) * spot.y;

    vec2 pixel = mat2(viewMatrix) * fromAnchor / pixelSize(1.0);
    vec2 cell = vec2(pixel.x - 0.35 * pixel.y, pixel.y) / 14.0;
    cell.y += 0.5 * mod(floor(cell.x), 2.0);
    vec2 within = (fract(cell) - 0.5) * 14.0;
    float rank = fract(dot(floor(cell), vec2(0.7548777, 0.5698403))) + 1e-6, own = step(0.0, spot.x) * step(0.5, spot.y);
    float rain = step(rank, feature_rain_share.x) * clamp(1.1 - abs(within.x), 0.0, 1.0) * step(abs(within.y), 4.0);
    float snow = step(1.000002 - rank, feature_snow_share.y) * clamp(2.4 - length(within), 0.0, 1.0);
    vec4 color = vec4(feature_color.rgb * 0.85 * daylight(), 1.0) * wash;
    color = mix(color, vec4(0.02, 0.10, 0.42, 1.0), 0.8 * rain * own);
    color = mix(color, vec4(1.0), snow * own);
#endif
    fragColor = color * feature_color.a * opacity;
}
