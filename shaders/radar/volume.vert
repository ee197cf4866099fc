// The surfaces of the air that a site sees. Beams curve upward, as the scene is flat.
#include "radar/site.glsl"

in vec4 vertexPosition;  // two shares across the surface, its number, and the site's index
out vec3 fromEye;
out vec3 beam;    // the offset, and the height above the antenna
out vec4 shares;  // the bearing in turns, the elevation, the slant range in ranges, and the fade
out vec3 normal;
flat out vec3 shown;  // the surface, and how much of the site and of its detail show

void main() {
    gl_Position = CULLED_VERTEX;
    float pixels = radiusOnScreen(int(vertexPosition.w), true);
    if (pixels <= GROUND_PIXELS.x)
        return;
    loadFeature(int(vertexPosition.w));
    int surface = int(vertexPosition.z);
    vec2 at = vertexPosition.xy;
    float bearing = feature_sector.x + feature_sector.y * at.x, slant = at.y;
    float elevation = mix(feature_elevations.x, feature_elevations.y, at.x);
    float phase = cycle(feature_rate);
    if (surface == SHELL || surface == WAKE) {
        elevation = mix(feature_elevations.x, feature_elevations.y, at.y);
        slant = 1.0;
        float lag = min(0.6 * feature_trail, 0.12) / (feature_swings > 0.0 ? 2.0 * feature_sector.y : 1.0);
        bearing = surface == WAKE ? beamAt(feature_swings > 0.0 ? fract(phase - lag * at.x) : phase - lag * at.x) : bearing;
    } else if (surface == CEILING) {
        elevation = feature_elevations.y;
    } else if (surface == FLOOR) {
        elevation = 0.0;
    } else if (surface == SCAN) {
        float lowest = max(feature_elevations.x, min(0.0, feature_elevations.y));
        elevation = mix(lowest, feature_elevations.y, 0.5 - 0.5 * cos(TAU * cycle(feature_vertical_rate)));
    } else {
        bearing = surface == BLADE ? beamAt(phase) : feature_sector.x + feature_sector.y * float(surface == LAST_WALL);
    }
    vec3 direction = vec3(heading(bearing) * cos(elevation), sin(elevation));
    beam = vec3(direction.xy * slant, 0.0);
    beam.z = direction.z * slant * feature_range_m + dot(beam.xy, beam.xy) * feature_drop_m;
    if (surface == FLOOR) {
        vec2 ground = groundAt(beam.xy);
        beam.z = isVoid(ground) ? clamp(ground.x, -feature_antenna_m, feature_range_m) : ground.y + clamp(ground.x, 0.0, feature_range_m);
    }
    shares = vec4(bearing, elevation, slant, 1.0 - at.x);
    normal = vec3(normalize(mat2(feature_map_linear) * heading(bearing)) * cos(elevation), direction.z / heightToScene.x);
    shown = vec3(vertexPosition.z, smoothstep(GROUND_PIXELS.x, GROUND_PIXELS.y, pixels), smoothstep(DETAIL_PIXELS.x, DETAIL_PIXELS.y, pixels));
    fromEye = vec3(anchorFromEye(feature_anchor) + placeOf(beam.xy), heightFromEye(feature_antenna_m + beam.z));
    gl_Position = clipPosition(fromEye);
}
