// A target flashes as the sweep crosses it, if this site can see it, and fades until the next turn.
#include "radar/site.glsl"

in vec4 vertexPosition;  // from the site's anchor, the target's Z or 0, and the site's index
out vec2 pixel;
flat out vec4 color;
flat out vec2 blip;  // its age in turns, and its depth

const float RADIUS_PIXELS = 16.0;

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
    vec3 position = vec3(anchorFromEye(feature_anchor) + vertexPosition.xy, heightFromEye(ground_m + above_m));
    float depth = dot(position, viewForward());
    float age = feature_scans > 0.0 ? behindBeam(bearing, cycle(feature_rate)) / (feature_swings > 0.0 ? feature_sector.y : 1.0) : 0.3;
    blip = vec2(age, depth - 40.0 * pixelSize(depth));
    color = vec4(feature_color.rgb, feature_color.a * smoothstep(GROUND_PIXELS.x, GROUND_PIXELS.y, pixels));
    pixel = 2.0 * RADIUS_PIXELS * heading(-float(gl_VertexID % 3) / 3.0);
    gl_Position = clipPosition(position);
    gl_Position.xy += pixel * 2.0 / logicalScreenSize * gl_Position.w;
}
