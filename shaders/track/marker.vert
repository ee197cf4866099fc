#include "track/pose.glsl"
#include "lib/fog.glsl"

in vec4 vertexPosition;  // x and y are a quad's corner, from -1 to 1, and w is the stretch.

out vec2 place;  // It is measured in the marker's lengths.
flat out vec4 color;
flat out vec3 look;  // These are the outline's number, the size in pixels and the hiding depth.

void main() {
    const float FLATTEST = 0.62;  // A marker tilts toward the eye, or it would thin to a line.
    const float MARGIN_PIXELS = 2.0;
    Pose pose = loadPose(int(vertexPosition.w));
    float pixels = pose.size / pose.pixel;
    place = vertexPosition.xy * min(0.5 + MARGIN_PIXELS / pixels, OUTLINE_REACH);

    vec3 toEye = isPerspective() ? -normalize(pose.point) : -viewForward();
    vec3 up = pose.axes[2] * (dot(pose.axes[2], toEye) < 0.0 ? -1.0 : 1.0);
    float facing = dot(up, toEye);
    vec3 offset = pose.axes * vec3(place, 0.0);
    if (facing < FLATTEST) {
        vec3 aside = normalize(up - facing * toEye);
        vec3 tilted = FLATTEST * toEye + sqrt(1.0 - FLATTEST * FLATTEST) * aside;
        offset -= dot(offset, tilted) / (1.0 + dot(up, tilted)) * (up + tilted);
    }
    gl_Position = clipPosition(pose.point + pose.size * offset);

    vec4 clip = clipPosition(pose.point);
    vec2 pixel = screenSize * clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6), 0.0, 1.0);
    color = colorOf(pose.spot);
    color.a *= pose.shown * (1.0 - 0.6 * volumesInFrontOf(pixel, max(pose.depth, 0.0)).a);
#ifndef MAP_VIEW
    const float HANDOVER = 1.2;  // The solid appears over the marker, which then fades.
    color.a *= 1.0 - smoothstep(1.0, HANDOVER, pose.truePixels / feature_solid_px);
#endif
    look = vec3(feature_outline, pixels, hidingDepth(pose));
    if (color.a <= 0.0)
        gl_Position = CULLED_VERTEX;
}
