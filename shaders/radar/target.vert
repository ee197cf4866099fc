// A target flashes as the sweep crosses it, if this site can see it. It fades until the next turn.
#include "radar/site.glsl"

// xy is measured from the anchor, z is the target's Z or 0, and w the site.
in vec4 vertexPosition;
out vec2 pixel;
flat out vec4 color;
flat out vec2 blip;  // It holds the age in turns, and the depth.

const float RADIUS_PIXELS = 16.0;
const float STEADY_AGE = 0.3;  // With no sweep, a target keeps the look of this age.

void main() {
    gl_Position = CULLED_VERTEX;
    float pixels = radiusOnScreen(int(vertexPosition.w), true);
    if (pixels <= GROUND_PIXELS.x)
        return;
    loadFeature(int(vertexPosition.w));
    vec2 offset = offsetOf(vertexPosition.xy), ground = groundAt(offset);
    float radius = length(offset), bearing = bearingOf(offset);
    bool hasZ = vertexPosition.z != 0.0;
    if (isVoid(ground) && (hasZ || feature_above_sea > 0.0))
        ground = vec2(ground.x + feature_antenna_m, -feature_antenna_m);
    float ground_m = feature_antenna_m + ground.y;
    // A Z a little under the DEM is a target on the ground.
    float above_m = hasZ ? max(vertexPosition.z - ground_m, 0.0) : targetOverGround_m(ground);
    bool seen = radius <= 1.0 && !isVoid(ground) && clearance_m(ground, radius, above_m) >= 0.0;
    if (!seen || intoSector(bearing) < 0.0 || intoBand_m(ground_m + above_m) < 0.0)
        return;
    vec3 position = airFromEye(vertexPosition.xy, ground_m + above_m);
    float depth = dot(position, viewForward());
    float turn = feature_swings > 0.0 ? feature_sector.y : 1.0;
    float age = feature_scans > 0.0 ? behindBeam(bearing, phaseNow()) / turn : STEADY_AGE;
    blip = vec2(age, depth - MARKER_BIAS_PIXELS * pixelSize(depth));
    color = vec4(feature_color.rgb, feature_color.a * levelsOfDetail(pixels).x);
    pixel = 2.0 * RADIUS_PIXELS * heading(-float(gl_VertexID % 3) / 3.0);
    gl_Position = clipPosition(position);
    gl_Position.xy += pixel * 2.0 / logicalScreenSize * gl_Position.w;
}
