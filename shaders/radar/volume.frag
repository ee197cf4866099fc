// This pass shades the surfaces of a site's volume. The terrain's shadows are cut out of each,
// pixel by pixel, and the cut edges glow. All alphas are chosen for the look.
#include "lib/pixel.glsl"
#include "radar/volume_columns.glsl"
#include "radar/classes.glsl"
#include "lib/output.glsl"

in vec3 fromEye;
in vec3 beam;
in vec4 polar;
in vec4 normal;
flat in vec3 shown;

const float MOST_ALPHA = 0.9;
const float RIM_PX = 1.8, LEADING_EDGE_PX = 2.0, CUT_PX = 1.5, GRID_PX = 1.1;
const float ALMOST_UPRIGHT = 1.56;  // A dome that reaches this elevation has no rim at its top.

float stroke(float offset, float pixels) {
    return max(1.0 - abs(offset) / (pixels * fwidth(offset) + 1e-12), 0.0);
}

// Returns the cover of lines at whole values, which fade before they crowd.
float gridLines(float value) {
    float perPixel = fwidth(value) + 1e-9;
    float cover = max(1.0 - abs(fract(value + 0.5) - 0.5) / (GRID_PX * perPixel), 0.0);
    return cover * (1.0 - smoothstep(0.06, 0.3, perPixel));
}

// The floor shows only where it is a shadow's roof, well clear of the ground, and inside the dome.
float floorShown(float sight_m, float ground_m) {
    float radius = length(beam.xy);
    float seen = smoothstep(0.004, 0.03, (min(beam.z, sight_m) - ground_m) / feature_range_m);
    float rise = (beam.z - radius * radius * feature_drop_m) / feature_range_m;
    return seen * step(length(vec2(radius, rise)), 1.0)
        * step(beam.z, ceiling_m(vec2(0.0), radius));
}

void main() {
    shareColumns();
    int surface = int(shown.x + 0.5);
    float bearing = polar.x, elevation = polar.y, slant = polar.z, fade = polar.w;
    vec2 ground = groundAt(beam.xy * min(1.0, inversesqrt(dot(beam.xy, beam.xy))));
    float ground_m = isVoid(ground) ? -feature_antenna_m : ground.y;
    float sight_m = isVoid(ground) ? max(ground.x, ground_m) : ground.y + max(ground.x, 0.0);
    float clear_m = beam.z - sight_m;
    float pixel_m = pixelSize(length(fromEye)) * feature_range_m / (0.5 * feature_bounds.z);
    float clear_px = clear_m / clamp(fwidth(clear_m), 1e-6, 12.0 * pixel_m);
    float seen = clamp(0.5 + clear_px, 0.0, 1.0);
    float cut = max(1.0 - abs(clear_px - 1.0) / CUT_PX, 0.0);
    float gridded = step(1e-6, feature_grid) * shown.z, spacing = max(feature_grid, 1e-6);
    float parallels = gridLines(elevation / spacing) * gridded;
    float rings = gridLines(slant * max(feature_rings, 1.0)) * gridded;
    float rim = stroke(1.0 - slant, RIM_PX), alpha, white = 0.0;
#ifdef MOVING
    float leading = stroke(1.0 - fade, LEADING_EDGE_PX);
    if (surface == BLADE)
        alpha = 0.10 + 0.22 * slant * slant + 0.25 * max(parallels, rings) + 0.6 * max(rim, cut);
    else if (surface == WAKE)
        alpha = 0.26 * fade * fade * fade + 0.4 * leading;
    else
        alpha = 0.16 * (slant * slant) * (slant * slant) + 0.8 * rim;
    white = 0.4 * rim * float(surface != WAKE);
    seen *= step(-1e-4, intoSector(bearing));
#else
    float meridians = gridLines(bearing * TAU / spacing) * gridded;
    float top = stroke(feature_elevations.y - elevation, RIM_PX);
    top *= step(feature_elevations.y, ALMOST_UPRIGHT);
    float grazing = 1.0 - abs(dot(normalize(normal.xyz), normalize(fromEye)));
    if (surface == SHELL) {
        float body = 0.025 + 0.24 * grazing * grazing * grazing;
        alpha = body + 0.34 * max(meridians, parallels) + 0.7 * max(cut, top);
    } else if (surface == CEILING) {
        alpha = 0.05 + 0.2 * max(meridians, rings);
    } else if (surface == FLOOR) {
        seen = floorShown(sight_m, ground_m);
        alpha = 0.07 + 0.12 * meridians;
    } else {
        alpha = 0.06 + 0.2 * max(parallels, rings) + 0.6 * max(rim, cut);
    }
#endif
#ifdef BY_DETECTION
    alpha += surface == SHELL || surface == WAKE ? 0.0 : 0.3;  // Its classes must read on a cut.
#endif
    float inBand = clamp(0.5 + intoBand_m(feature_antenna_m + beam.z) / pixel_m, 0.0, 1.0);
    alpha = min(alpha, MOST_ALPHA) * seen * inBand * inFrontOfScene(dot(fromEye, viewForward()));
#ifdef BY_DETECTION
    vec3 tint = classColor(normal.w, fwidth(normal.w) + 1e-9, 0.5);
#else
    vec3 tint = feature_color.rgb;
#endif
    vec4 color = vec4(mix(tint, vec3(1.0), white), 1.0);
    fragColor = color * alpha * shown.y * feature_color.a * opacity;
#ifdef MOVING
    fragColor = behindVolumes(fragColor);
#endif
}
