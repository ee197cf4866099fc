#include "lib/ribbon.glsl"
#include "lib/features.glsl"

out vec3 place;  // These are metres along the wall, metres above its foot, and the depth.

void main() {
    RibbonCorner corner = ribbonCorner();
    loadFeature(corner.feature);
    // The wall reaches into the ground, so that no gap shows where that is drawn too low.
    float up = corner.side > 0.0 ? feature_height_m * uprightScale
        : -corner.slack_m * heightToScene.x;
    vec3 point = corner.point + vec3(0.0, 0.0, up);
    place = vec3(corner.along, up / uprightScale, dot(point, viewForward()));
    gl_Position = corner.isUsed ? clipPosition(point) : CULLED_VERTEX;
}
