// What moves on the ground: sweeps and their trails, pulses, expanding rings and sparks.
#include "radar/ground.glsl"
#include "lib/output.glsl"

const float TRAIL_ALPHA = 0.42;
const float SPARK_CELLS = 70.0;  // from the site to the rim

// x is a glow in the site's colour, and y a line that is nearly white.
vec2 sweep(Spot spot, Around near, float bearing, float rate, float trail, float width) {
    float phase = cycle(rate);
    float fromBeam = (fract(beamAt(phase) - bearing + 0.5) - 0.5) * TAU * spot.radius;
    return vec2(trailAt(behindBeam(bearing, phase), trail), line(fromBeam, width * near.across, 1.0));
}

#ifdef SPARKS
// Each cell of the ground holds one spark, struck as the beam arrives.
float sparks(Spot spot, Around near, float bearing) {
    vec2 cell = floor(spot.offset * SPARK_CELLS);
    vec3 luck = fract(cell.xyx * vec3(0.1137, 0.1731, 0.1373));
    luck += dot(luck, luck.yzx + 27.3);
    luck = fract(luck.xyz * (luck.yzx + luck.zxy));
    float life = min((0.012 + 0.05 * luck.x * luck.y), feature_trail);
    float burning = max(1.0 - behindBeam(bearing, cycle(feature_rate)) / life, 0.0);
    float size = min(2.8 * max(near.across, near.outward) * SPARK_CELLS, 0.3);
    float miss = length(spot.offset * SPARK_CELLS - cell - 0.3 - 0.4 * luck.xy) / size;
    return step(luck.z, feature_sparks) * min(2.5 * burning * max(1.0 - miss, 0.0), 1.0);
}
#endif

void shade(Ray ray, float depth) {
    Spot spot = spotAt(ray, depth, site.xy);
    Around near = around(spot);
    if (spot.covered && near.seen > 0.0) {
        float bearing = bearingOf(spot.offset);
        vec2 light = sweep(spot, near, bearing, feature_rate, feature_trail, 1.5) * feature_scans;
#ifdef FINE
        vec2 fine = sweep(spot, near, bearing, feature_fine_rate, 0.04, 0.8) * vec2(0.6, 0.75);
        light = max(light, fine * detailShown * step(1e-9, feature_fine_rate));
#endif
#ifdef PULSE
        float age = cycle(feature_pulse_rate), front = 1.0 - (1.0 - age) * (1.0 - age);
        float wake = trailAt(front - spot.radius, 0.55) * clamp((front - spot.radius) / near.outward, 0.0, 1.0);
        light.x = max(light.x, 1.5 * wake * (1.0 - age) * step(1e-9, feature_pulse_rate));
#endif
#ifdef RIPPLES
        float count = max(feature_ripples, 1.0), past = fract(count * (cycle(feature_rate) - spot.radius));
        float crest = line((past > 0.5 ? past - 1.0 : past) / count, 1.2 * near.outward, 1.0 / count);
        float strength = min(feature_ripples, 1.0) * (1.0 - spot.radius * spot.radius) * mix(0.4, 1.0, detailShown);
        light = max(light, vec2(0.7 * trailAt(past, 0.35), 0.8 * crest) * strength);
#endif
#ifdef SPARKS
        light.y = max(light.y, sparks(spot, near, bearing) * detailShown * feature_scans);
#endif
        float edge = softEdge(spot, near);
        float glow = feature_glow * smoothstep(0.0, 1.5, spot.building_m) * sqrt(min(light.x, 1.0));
        float alpha = mix(mix(TRAIL_ALPHA * light.x, 0.9, glow) * edge, 1.0, light.y * sqrt(edge));
        vec3 color = mix(feature_color.rgb, vec3(1.0), max(0.55 * light.y, 0.3 * glow * glow * light.x));
        if (glow > 0.0)
            color *= mix(1.0, 0.8 * sceneBrightness() * sceneBrightness(), glow * (1.0 - light.y));
        float shown = near.seen * clamp(0.5 + intoSides(spot, bearing) / near.across, 0.0, 1.0);
        fragColor = behindVolumes(vec4(color, 1.0) * alpha * shown * groundShown * feature_color.a * opacity);
    }
}

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec3 rough = roughOffset(ray, depth);
    float radius = length(rough.xy), margin = rough.z;
    bool near = radius < 1.05 + margin;
#if !defined(FINE) && !defined(PULSE) && !defined(RIPPLES)
    float ahead = 0.005 + margin / (TAU * radius + 1e-6);
    near = near && (feature_swings > 0.0 || fract(cycle(feature_rate) - bearingOf(rough.xy) + ahead) < feature_trail + 2.0 * ahead);
#endif
    fragColor = vec4(0.0);
    if (near)
        shade(ray, depth);
}
