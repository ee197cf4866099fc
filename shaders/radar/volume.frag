// Terrain's shadows are cut out of every surface, pixel by pixel, and their edges glow.
#include "lib/pixel.glsl"
#include "radar/site.glsl"
#include "lib/output.glsl"

in vec3 fromEye;
in vec3 beam;
in vec4 shares;
in vec3 normal;
flat in vec3 shown;

float stroke(float offset, float pixels) { return max(1.0 - abs(offset) / (pixels * fwidth(offset) + 1e-12), 0.0); }

// Lines at whole values, which fade before they crowd.
float ruled(float value) {
    float perPixel = fwidth(value) + 1e-9;
    return max(1.0 - abs(fract(value + 0.5) - 0.5) / (1.1 * perPixel), 0.0) * (1.0 - smoothstep(0.06, 0.3, perPixel));
}

void main() {
    int surface = int(shown.x + 0.5);
    vec2 ground = groundAt(beam.xy * min(1.0, inversesqrt(dot(beam.xy, beam.xy))));
    float ground_m = isVoid(ground) ? -feature_antenna_m : ground.y;
    float sight_m = isVoid(ground) ? max(ground.x, ground_m) : ground.y + max(ground.x, 0.0);
    float clear_m = beam.z - sight_m;
    float pixel_m = pixelSize(length(fromEye)) * feature_range_m / (0.5 * feature_bounds.z);
    float clearPixels = clear_m / clamp(fwidth(clear_m), 1e-6, 12.0 * pixel_m);
    float seen = clamp(0.5 + clearPixels, 0.0, 1.0), cut = max(1.0 - abs(clearPixels - 1.0) / 1.5, 0.0);
    float gridded = step(1e-6, feature_grid) * shown.z, spacing = max(feature_grid, 1e-6);
    float parallels = ruled(shares.y / spacing) * gridded, rings = ruled(shares.z * max(feature_rings, 1.0)) * gridded;
    float rim = stroke(1.0 - shares.z, 1.8), alpha, white = 0.0;
#ifdef MOVING
    float leading = stroke(1.0 - shares.w, 2.0);
    if (surface == BLADE)
        alpha = 0.10 + 0.22 * shares.z * shares.z + 0.25 * max(parallels, rings) + 0.6 * max(rim, cut);
    else if (surface == WAKE)
        alpha = 0.26 * shares.w * shares.w * shares.w + 0.4 * leading;
    else
        alpha = 0.16 * pow(shares.z, 4.0) + 0.8 * rim;
    white = 0.4 * rim * float(surface != WAKE);
    seen *= step(-1e-4, intoSector(shares.x));
#else
    float meridians = ruled(shares.x * TAU / spacing) * gridded;
    float top = stroke(feature_elevations.y - shares.y, 1.8) * step(feature_elevations.y, 1.56);
    float grazing = 1.0 - abs(dot(normalize(normal), normalize(fromEye)));
    if (surface == SHELL) {
        alpha = 0.025 + 0.24 * grazing * grazing * grazing + 0.34 * max(meridians, parallels) + 0.7 * max(cut, top);
    } else if (surface == CEILING) {
        alpha = 0.05 + 0.2 * max(meridians, rings);
    } else if (surface == FLOOR) {
        // Only where it is a shadow's roof, well clear of the ground, and inside the dome.
        float radius = length(beam.xy);
        seen = smoothstep(0.004, 0.03, (min(beam.z, sight_m) - ground_m) / feature_range_m);
        seen *= step(length(vec2(radius, (beam.z - radius * radius * feature_drop_m) / feature_range_m)), 1.0);
        seen *= step(beam.z, ceiling_m(vec2(0.0), radius));
        alpha = 0.07 + 0.12 * meridians;
    } else {
        alpha = 0.06 + 0.2 * max(parallels, rings) + 0.6 * max(rim, cut);
    }
#endif
    float intoBand = intoBand_m(feature_antenna_m + beam.z);
    alpha = min(alpha, 0.9) * seen * clamp(0.5 + intoBand / pixel_m, 0.0, 1.0) * inFrontOfScene(dot(fromEye, viewForward()));
    fragColor = vec4(mix(feature_color.rgb, vec3(1.0), white), 1.0) * alpha * shown.y * feature_color.a * opacity;
#ifdef MOVING
    fragColor = behindVolumes(fragColor);
#endif
}
