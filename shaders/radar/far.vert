// A site too small on screen to show its ground is a plain ring.
#include "radar/site.glsl"

in vec4 vertexPosition;  // xy is a corner of a triangle around the unit circle, and w the site.
out vec2 pixel;
flat out vec4 color;
flat out vec3 ring;  // It holds the radius in pixels, the depth, and the bias of that depth.

const float SMALLEST_PX = 3.0, LARGEST_PX = 9.0;

void main() {
    gl_Position = CULLED_VERTEX;
    int index = int(vertexPosition.w);
    float pixels = radiusOnScreen(index, false);
    if (pixels <= 0.0 || pixels >= GROUND_PIXELS.y)
        return;
    vec3 site = antennaFromEye(index);
    float depth = dot(site, viewForward());
    ring = vec3(
        clamp(pixels, SMALLEST_PX, LARGEST_PX), depth, MARKER_BIAS_PIXELS * pixelSize(depth));
    color = vec4(peek_color(index).rgb, 1.0) * peek_color(index).a;
    color *= 1.0 - levelsOfDetail(pixels).x;
    pixel = vertexPosition.xy * (ring.x + 2.5);
    gl_Position = clipPosition(site);
    gl_Position.xy += pixel * 2.0 / logicalScreenSize * gl_Position.w;
}
