// This file draws what moves on the ground: sweeps and their trails, pulses, expanding rings and
// sparks. All numbers here are chosen for the look.

// The trail hides more of the ground than it adds colour, which keeps it vivid on a pale map.
const float TRAIL_BRIGHTNESS = 0.45, TRAIL_ALPHA = 0.85, BUILDING_ALPHA = 0.9;
const float BEAM_WIDTH = 1.5, BEAM_WHITENESS = 0.55;
const float GLOWS_FROM_M = 1.5;  // A building glows fully from this height.

// A light is a vec3: x is a glow in the site's colour, y a line that is nearly white, and z the
// line's casing.
vec3 sweep(GroundSample at, float bearing, float phase, float trail, float lineWidth) {
    float fromBeam = (fract(beamAt(phase) - bearing + 0.5) - 0.5) * TAU * at.radius;
    return vec3(trailAt(behindBeam(bearing, phase), trail), casedLine(fromBeam, lineWidth, 1.0));
}

vec3 fineSweep(GroundSample at, PixelFootprint pixel, float bearing) {
    const float TRAIL_TURNS = 0.04, WIDTH = 0.8;
    const vec3 STRENGTH = vec3(0.6, 0.75, 0.5);
    float rate = peek_fine_rate(siteIndex);
    float phase = fract(cycle(rate) + peek_first_phase(siteIndex));
    vec3 light = sweep(at, bearing, phase, TRAIL_TURNS, WIDTH * pixel.across);
    return light * STRENGTH * detailShown * step(1e-9, rate);
}

// A pulse slows down and fades as it spreads.
float pulse(GroundSample at, PixelFootprint pixel) {
    const float WAKE_RANGES = 0.55, STRENGTH = 1.5;
    float rate = peek_pulse_rate(siteIndex);
    float age = cycle(rate), behind = 1.0 - (1.0 - age) * (1.0 - age) - at.radius;
    float wake = trailAt(behind, WAKE_RANGES) * clamp(behind / pixel.outward, 0.0, 1.0);
    return STRENGTH * wake * (1.0 - age) * step(1e-9, rate);
}

vec3 ripples(GroundSample at, PixelFootprint pixel) {
    const float WAKE_SHARE = 0.35, WIDTH = 1.2;
    const vec3 STRENGTH = vec3(0.7, 0.8, 0.5);
    float wanted = peek_ripples(siteIndex), count = max(wanted, 1.0);
    float past = fract(count * (cycle(peek_rate(siteIndex)) - at.radius));
    vec2 crest = casedLine(
        (past > 0.5 ? past - 1.0 : past) / count, WIDTH * pixel.outward, 1.0 / count);
    float fade = min(wanted, 1.0) * (1.0 - at.radius * at.radius)
        * mix(0.4, 1.0, detailShown);
    return STRENGTH * vec3(trailAt(past, WAKE_SHARE), crest) * fade;
}

// Each cell of the ground holds one spark, which is struck as the beam arrives.
float sparks(GroundSample at, PixelFootprint pixel, float bearing) {
    const float CELLS_TO_RIM = 70.0, RADIUS_PX = 2.8, LARGEST_CELLS = 0.3;
    vec2 cell = floor(at.offset * CELLS_TO_RIM);
    vec3 random = fract(cell.xyx * vec3(0.1137, 0.1731, 0.1373));
    random += dot(random, random.yzx + 27.3);
    random = fract(random * (random.yzx + random.zxy));
    float life_turns = min(0.012 + 0.05 * random.x * random.y, feature_trail);
    float burning = max(1.0 - behindBeam(bearing, sweepPhase) / life_turns, 0.0);
    float size = min(RADIUS_PX * max(pixel.across, pixel.outward) * CELLS_TO_RIM, LARGEST_CELLS);
    float miss = length(at.offset * CELLS_TO_RIM - cell - LARGEST_CELLS - 0.4 * random.xy) / size;
    float isStruck = step(random.z, peek_sparks(siteIndex));
    return isStruck * min(2.5 * burning * max(1.0 - miss, 0.0), 1.0);
}

vec3 movingLight(GroundSample at, PixelFootprint pixel, float bearing) {
    vec3 light = sweep(at, bearing, sweepPhase, feature_trail, BEAM_WIDTH * pixel.across);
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

vec4 shade(GroundSample at, PixelFootprint pixel, float bearing) {
    float edge = softEdge(at, pixel);
    vec3 light = movingLight(at, pixel, bearing);
    vec4 color = vec4(TRAIL_BRIGHTNESS * feature_color.rgb, TRAIL_ALPHA) * min(light.x, 1.15);
    if (at.building_m > 0.0) {
        float glow = feature_glow * smoothstep(0.0, GLOWS_FROM_M, at.building_m)
            * sqrt(min(light.x, 1.0));
        vec3 tint = mix(feature_color.rgb, vec3(1.0), 0.3 * glow * glow * light.x);
        tint *= mix(1.0, 0.8 * sceneBrightness() * sceneBrightness(), glow);
        color = mix(color, BUILDING_ALPHA * vec4(tint, 1.0), glow);
    }
    vec3 core = mix(feature_color.rgb, vec3(1.0), BEAM_WHITENESS * light.y) * glowGain();
    color = withCasedLine(color * edge, core, light.yz * sqrt(edge));
    return color * pixel.seen * insideSides(intoSides(at, bearing), pixel);
}

// Returns whether the moving light may reach within `margin` ranges of a point.
bool isNearLight(GroundSample at, float bearing, float margin) {
#if defined(FINE) || defined(PULSE) || defined(RIPPLES)
    return true;
#else
    const float MARGIN_TURNS = 0.005;
    float ahead = MARGIN_TURNS + margin / (4.0 * at.radius + 1e-6);
    float behind = fract(sweepPhase - feature_turning * bearing + ahead);
    return feature_swings > 0.0 || behind < feature_trail + 2.0 * ahead;
#endif
}

bool isInLight(GroundSample at, PixelFootprint pixel, float bearing) {
    return isNearLight(at, bearing, BEAM_WIDTH * CASING_HALF_WIDTH_PX * pixelRatio * pixel.across);
}

// Much of the prism shows ground that the trail does not light, which need not be read.
bool mayBeLit(GroundSample at, Ray ray, float depth) {
    const float MARGIN_PX = 9.0;  // It includes the neighbours that derivatives need.
    float margin = MARGIN_PX * pixelSize(depth) / feature_bounds.z / max(-ray.step.z, 0.02);
    return isNearLight(at, bearingOf(at.offset), margin);
}
