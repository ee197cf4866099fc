// This pass draws what moves on the ground: sweeps and their trails, pulses, expanding rings and
// sparks. All numbers here are chosen for the look.
#define SWEPT
#include "radar/antialias.glsl"
#include "lib/output.glsl"

const float TRAIL_ALPHA = 0.42, BUILDING_ALPHA = 0.9;
const float BEAM_WIDTH = 1.5, BEAM_WHITENESS = 0.55;
const float GLOWS_FROM_M = 1.5;  // A building glows fully from this height.

// A light is a vec2: x is a glow in the site's colour, and y a line that is nearly white.
vec2 sweep(GroundSample at, float bearing, float rate, float trail, float lineWidth) {
    float phase = cycle(rate);
    float fromBeam = (fract(beamAt(phase) - bearing + 0.5) - 0.5) * TAU * at.radius;
    return vec2(trailAt(behindBeam(bearing, phase), trail), line(fromBeam, lineWidth, 1.0));
}

vec2 fineSweep(GroundSample at, PixelFootprint pixel, float bearing) {
    const float TRAIL_TURNS = 0.04, WIDTH = 0.8;
    const vec2 STRENGTH = vec2(0.6, 0.75);
    vec2 light = sweep(at, bearing, feature_fine_rate, TRAIL_TURNS, WIDTH * pixel.across);
    return light * STRENGTH * detailShown * step(1e-9, feature_fine_rate);
}

// A pulse slows down and fades as it spreads.
float pulse(GroundSample at, PixelFootprint pixel) {
    const float WAKE_RANGES = 0.55, STRENGTH = 1.5;
    float age = cycle(feature_pulse_rate), behind = 1.0 - (1.0 - age) * (1.0 - age) - at.radius;
    float wake = trailAt(behind, WAKE_RANGES) * clamp(behind / pixel.outward, 0.0, 1.0);
    return STRENGTH * wake * (1.0 - age) * step(1e-9, feature_pulse_rate);
}

vec2 ripples(GroundSample at, PixelFootprint pixel) {
    const float WAKE_SHARE = 0.35, WIDTH = 1.2;
    const vec2 STRENGTH = vec2(0.7, 0.8);
    float count = max(feature_ripples, 1.0);
    float past = fract(count * (cycle(feature_rate) - at.radius));
    float crest = line(
        (past > 0.5 ? past - 1.0 : past) / count, WIDTH * pixel.outward, 1.0 / count);
    float fade = min(feature_ripples, 1.0) * (1.0 - at.radius * at.radius)
        * mix(0.4, 1.0, detailShown);
    return STRENGTH * vec2(trailAt(past, WAKE_SHARE), crest) * fade;
}

// Each cell of the ground holds one spark, which is struck as the beam arrives.
float sparks(GroundSample at, PixelFootprint pixel, float bearing) {
    const float CELLS_TO_RIM = 70.0, RADIUS_PX = 2.8, LARGEST_CELLS = 0.3;
    vec2 cell = floor(at.offset * CELLS_TO_RIM);
    vec3 random = fract(cell.xyx * vec3(0.1137, 0.1731, 0.1373));
    random += dot(random, random.yzx + 27.3);
    random = fract(random * (random.yzx + random.zxy));
    float life_turns = min(0.012 + 0.05 * random.x * random.y, feature_trail);
    float burning = max(1.0 - behindBeam(bearing, cycle(feature_rate)) / life_turns, 0.0);
    float size = min(RADIUS_PX * max(pixel.across, pixel.outward) * CELLS_TO_RIM, LARGEST_CELLS);
    float miss = length(at.offset * CELLS_TO_RIM - cell - LARGEST_CELLS - 0.4 * random.xy) / size;
    return step(random.z, feature_sparks) * min(2.5 * burning * max(1.0 - miss, 0.0), 1.0);
}

vec2 movingLight(GroundSample at, PixelFootprint pixel, float bearing) {
    vec2 light = sweep(at, bearing, feature_rate, feature_trail, BEAM_WIDTH * pixel.across);
    light *= feature_scans;
#ifdef FINE
    light = max(light, fineSweep(at, pixel, bearing));
#endif
#ifdef PULSE
    light.x = max(light.x, pulse(at, pixel));
#endif
#ifdef RIPPLES
    light = max(light, ripples(at, pixel));
#endif
#ifdef SPARKS
    light.y = max(light.y, sparks(at, pixel, bearing) * detailShown * feature_scans);
#endif
    return light;
}

vec4 shade(GroundSample at, PixelFootprint pixel) {
    float bearing = bearingOf(at.offset), edge = softEdge(at, pixel);
    vec2 light = movingLight(at, pixel, bearing);
    float glow = feature_glow * smoothstep(0.0, GLOWS_FROM_M, at.building_m)
        * sqrt(min(light.x, 1.0));
    float alpha = mix(TRAIL_ALPHA * light.x, BUILDING_ALPHA, glow) * edge;
    alpha = mix(alpha, 1.0, light.y * sqrt(edge));
    float white = max(BEAM_WHITENESS * light.y, 0.3 * glow * glow * light.x);
    vec3 color = mix(feature_color.rgb, vec3(1.0), white);
    if (glow > 0.0)
        color *= mix(1.0, 0.8 * sceneBrightness() * sceneBrightness(), glow * (1.0 - light.y));
    float shown = pixel.seen * clamp(0.5 + intoSides(at, bearing) / pixel.across, 0.0, 1.0);
    vec4 painted = vec4(color, 1.0) * alpha * shown;
    return behindVolumes(painted * groundShown * feature_color.a * opacity);
}

// Much of the prism shows ground that the trail does not light, which need not be read.
bool mayBeLit(GroundSample at, Ray ray, float depth) {
#if defined(FINE) || defined(PULSE) || defined(RIPPLES)
    return true;
#else
    // The margin includes a lit pixel's neighbours, which its derivatives need.
    const float MARGIN_PX = 6.0, MARGIN_TURNS = 0.005;
    float margin = MARGIN_PX * pixelSize(depth) / feature_bounds.z / max(-ray.step.z, 0.02);
    float ahead = MARGIN_TURNS + margin / (TAU * at.radius + 1e-6);
    float behind = fract(cycle(feature_rate) - bearingOf(at.offset) + ahead);
    return feature_swings > 0.0 || behind < feature_trail + 2.0 * ahead;
#endif
}

void main() {
    shareColumns();
    Ray ray = pixelRay();
    float depth = sceneDepth();
    GroundSample at = locate(ray, depth, site.xy);
    bool isLit = mayBeLit(at, ray, depth);
    if (isLit && isNearRange(at, depth))
        readGround(at, ray, depth, site.xy);
    Derivatives change = derivativesOf(at);
    fragColor = vec4(0.0);
    if (at.covered) {
        PixelFootprint pixel = footprintOf(at, change);
        if (pixel.seen > 0.0)
            fragColor = shade(at, pixel);
    }
}
