#include "lib/ribbon.glsl"
#include "lib/features.glsl"
#include "lib/marks.glsl"

out vec4 place;  // These are the offset across, half the width, the depth and metres along.
out float tolerance;
flat out vec4 color, motion;

const float THINNEST_PIXELS = 1.2, NARROWEST = 0.6;
const float CROWDED_SHARE = 0.2;  // An automatic width covers at most so much of the ground.

void main() {
    RibbonCorner corner = ribbonCorner();
    loadFeature(corner.feature);
    float depth = dot(corner.point, viewForward());
    // Behind the eye this is negative, so that widths are still right where the line is clipped.
    float pixel = pixelSize(depth);
    vec3 right = ribbonRight(corner, sightTo(corner.point));
    vec3 flatRight = ribbonRight(corner, vec3(0.0, 0.0, -1.0));
    float foreshortening = dot(flatRight, right) / max(dot(right, right), 1e-6);
    flatRight *= foreshortening < 0.0 ? -1.0 : 1.0;
    foreshortening = abs(foreshortening);

    // A width in pixels faces the eye. On the ground it narrows a little, as if it lay flat.
    float narrowing = feature_radius < 0.0 ? clamp(foreshortening, NARROWEST, 1.0) : 1.0;
    float room = feature_room * sqrt(abs(sightTo(corner.point).z) + 0.01);
    float roomPixels = CROWDED_SHARE * room / abs(pixel);
    float pixels = min(feature_width_px, max(roomPixels, THINNEST_PIXELS));
    pixels = max(pixels * narrowing, min(pixels, THINNEST_PIXELS));
    float facingHalf = 0.5 * pixels * pixel + max(feature_radius, 0.0);
    float flatHalf = max(-feature_radius, 0.0);
    float halfWidth = facingHalf + flatHalf * foreshortening;
    float margin = CASING_MARGIN_PIXELS * pixel;
    vec3 point = corner.point + feature_shift * (halfWidth + 0.5 * pixel) * right
        + corner.side * (flatHalf * flatRight + (facingHalf + margin) * right);

    tolerance = depthTolerance(corner.point, point, corner.slack_m * heightToScene.x);
    place = vec4(
        corner.side * (halfWidth + margin), halfWidth, dot(point, viewForward()), corner.along);
    color = feature_color;
    motion = feature_motion;
    gl_Position = corner.isUsed ? clipPosition(point) : CULLED_VERTEX;
}
