// This pass draws weather on the 2D map: a see-through wash, with slanting dashes for rain and dots
// for snow. A raster shows its rates in classes. All numbers here are chosen for the look.
#include "weather/ray.glsl"
#include "weather/cell.glsl"
#include "lib/output.glsl"

uniform float peak_mm_h;

#ifdef FROM_RASTER
vec4 weatherSymbol(vec2 fromAnchor, vec2 footprint) {
    const vec4 classes[] = vec4[](CLASSES);  // Each is a colour and its upper limit.
    const float CLASS_ALPHA = 0.85, FAINTEST_MM_H = 0.02, SOLID_MM_H = 0.12;
    float rate_mm_h = peak_mm_h * rateShare(footprint);
    vec3 hue = vec3(0.0);
    for (int i = classes.length() - 1; i >= 0; i--)
        hue = rate_mm_h <= classes[i].w ? classes[i].rgb : hue;
    return vec4(hue, 1.0) * CLASS_ALPHA * smoothstep(FAINTEST_MM_H, SOLID_MM_H, rate_mm_h);
}
#else
vec4 weatherSymbol(vec2 fromAnchor, vec2 footprint) {
    const float PATH_M = 1000.0;  // The wash is as thick as this much of the haze.
    const float CELL_PX = 14.0, SLANT = 0.35;
    const float DASH_HALF_WIDTH_PX = 1.1, DASH_HALF_LENGTH_PX = 4.0, DOT_RADIUS_PX = 2.4;
    const vec4 DASH_COLOR = vec4(0.02, 0.10, 0.42, 1.0);
    // These are 1 / p and 1 / p^2 for the plastic number p, which spreads ranks evenly over a grid.
    const vec2 RANK_STEPS = vec2(0.7548777, 0.5698403);
    float thickness = max(1.0 - exp(-feature_extinction.x * PATH_M), 0.5 * feature_cover);
    float edge = sqrt(smoothstep(0.0, feature_edge_m, footprint.x));
    float wash = (0.15 + 0.5 * thickness) * edge * footprint.y;

    vec2 pixel = mat2(viewMatrix) * fromAnchor / pixelSize(1.0);
    vec2 cell = vec2(pixel.x - SLANT * pixel.y, pixel.y) / CELL_PX;
    cell.y += 0.5 * mod(floor(cell.x), 2.0);
    vec2 within = (fract(cell) - 0.5) * CELL_PX;
    // Rain takes the cells of low rank, and snow those of high rank.
    float rank = fract(dot(floor(cell), RANK_STEPS)) + 1e-6;
    float rain = step(rank, feature_rain_share.x)
        * clamp(DASH_HALF_WIDTH_PX - abs(within.x), 0.0, 1.0);
    rain *= step(abs(within.y), DASH_HALF_LENGTH_PX);
    float snow = step(1.000002 - rank, feature_snow_share.y);
    snow *= clamp(DOT_RADIUS_PX - length(within), 0.0, 1.0);
    float isOwn = step(0.0, footprint.x) * step(0.5, footprint.y);
    vec4 color = vec4(feature_color.rgb * 0.85 * daylight(), 1.0) * wash;
    color = mix(color, DASH_COLOR, 0.8 * rain * isOwn);
    return mix(color, vec4(1.0), snow * isOwn);
}
#endif

void main() {
    vec2 fromAnchor = pixelRay().start.xy - anchor;
    fragColor = weatherSymbol(fromAnchor, weatherAt(fromAnchor)) * feature_color.a * opacity;
}
