// This shader places the surfaces around the air that a site sees. Beams curve upward, as the scene
// is flat.
#include "radar/volume_columns.glsl"
#include "radar/classes.glsl"

in vec4 vertexPosition;  // xy runs across the surface, z is the surface's number, and w the site.
out vec3 fromEye;
out vec3 beam;   // It holds the offset, and the height above the antenna.
out vec4 polar;  // It holds the bearing, the elevation, the slant range in ranges, and the fade.
out vec4 normal;  // In w, it holds the class of the probability of detection.
flat out vec3 shown;  // It holds the surface, and how much of the site and of its detail show.

const float WAKE_PER_TRAIL = 0.6, LONGEST_WAKE_TURNS = 0.12;

void main() {
    gl_Position = CULLED_VERTEX;
    float pixels = radiusOnScreen(int(vertexPosition.w), true);
    if (pixels <= GROUND_PIXELS.x)
        return;
    loadFeature(int(vertexPosition.w));
    shareColumns();
    int surface = int(vertexPosition.z);
    vec2 at = vertexPosition.xy;
    float bearing = feature_sector.x + feature_sector.y * at.x, slant = at.y;
    float elevation = mix(feature_elevations.x, feature_elevations.y, at.x);
    float phase = phaseNow();
    if (surface == SHELL || surface == WAKE) {
        elevation = mix(feature_elevations.x, feature_elevations.y, at.y);
        slant = 1.0;
        float lag = min(WAKE_PER_TRAIL * feature_trail, LONGEST_WAKE_TURNS);
        lag /= feature_swings > 0.0 ? 2.0 * feature_sector.y : 1.0;
        float earlier = phase - lag * at.x;
        if (surface == WAKE)
            bearing = beamAt(feature_swings > 0.0 ? fract(earlier) : earlier);
    } else if (surface == CEILING) {
        elevation = feature_elevations.y;
    } else if (surface == FLOOR) {
        elevation = 0.0;
    } else if (surface == SCAN) {
        float lowest = max(feature_elevations.x, min(0.0, feature_elevations.y));
        float raised = 0.5 - 0.5 * cos(TAU * cycle(feature_vertical_rate));
        elevation = mix(lowest, feature_elevations.y, raised);
    } else {
        float wall = feature_sector.x + feature_sector.y * float(surface == LAST_WALL);
        bearing = surface == BLADE ? beamAt(phase) : wall;
    }
    vec3 direction = vec3(heading(bearing) * cos(elevation), sin(elevation));
    beam = vec3(direction.xy * slant, 0.0);
    beam.z = direction.z * slant * feature_range_m + dot(beam.xy, beam.xy) * feature_drop_m;
    if (surface == FLOOR) {
        vec2 ground = groundAt(beam.xy);
        float overVoid_m = clamp(ground.x, -feature_antenna_m, feature_range_m);
        beam.z = isVoid(ground) ? overVoid_m : ground.y + clamp(ground.x, 0.0, feature_range_m);
    }
    polar = vec4(bearing, elevation, slant, 1.0 - at.x);
    vec2 outward = normalize(mat2(feature_map_linear) * heading(bearing));
    float reached = surface == FLOOR ? length(vec3(beam.xy, beam.z / feature_range_m)) : slant;
    normal = vec4(outward * cos(elevation), direction.z, detectionClass(reached));
    shown = vec3(vertexPosition.z, levelsOfDetail(pixels));
    fromEye = airFromEye(positionOf(beam.xy), feature_antenna_m + beam.z);
    gl_Position = clipPosition(fromEye);
}
