// A site too small on screen to show its ground is a plain ring.
#include "radar/site.glsl"

in vec4 vertexPosition;  // a corner of a triangle around the unit circle, and the site's index
out vec2 pixel;
flat out vec4 color;
flat out vec3 ring;  // its radius in pixels, its depth, and how far in front terrain may be

void main() {
    gl_Position = CULLED_VERTEX;
    int index = int(vertexPosition.w);
    float pixels = radiusOnScreen(index, false);
    if (pixels <= 0.0 || pixels >= GROUND_PIXELS.y)
        return;
    vec4 bounds = peek_bounds(index);
    vec3 site = vec3(anchorFromEye(peek_anchor(index)) + bounds.xy + 0.5 * bounds.zw, heightFromEye(peek_antenna_m(index)));
    float depth = dot(site, viewForward());
    ring = vec3(clamp(pixels, 3.0, 9.0), depth, 40.0 * pixelSize(depth));
    color = vec4(peek_color(index).rgb, 1.0) * peek_color(index).a * (1.0 - smoothstep(GROUND_PIXELS.x, GROUND_PIXELS.y, pixels));
    pixel = vertexPosition.xy * (ring.x + 2.0);
    gl_Position = clipPosition(site);
    gl_Position.xy += pixel * 2.0 / logicalScreenSize * gl_Position.w;
}
