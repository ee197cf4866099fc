#include "lib/ribbon.glsl"
#include "lib/features.glsl"
#include "lib/marks.glsl"

out vec3 place;  // These are the offset across, the depth, and how far it may lie in the ground.

void main() {
    RibbonCorner corner = ribbonCorner();
    loadFeature(corner.feature);
    float depth = dot(corner.point, viewForward());
    float reach = (0.5 * feature_width_px + CASING_MARGIN_PIXELS) * pixelSize(depth);
    vec3 point = corner.point + corner.side * reach * ribbonRight(corner, sightTo(corner.point));
    float tolerance = depthTolerance(corner.point, point, corner.slack_m * heightToScene.x);
    place = vec3(corner.side * reach, dot(point, viewForward()), tolerance);
    gl_Position = corner.isUsed && feature_width_px > 0.0 ? clipPosition(point) : CULLED_VERTEX;
}
