// The vertex shader of a pass on the ground: a prism over the site's range or, with SWEPT, over
// just the wedge that the sweep and its trail light.
#include "radar/site.glsl"

in vec4 vertexPosition;  // the corner's number, 1 at the top, nothing, and the site's index
flat out vec4 site;      // the anchor from the eye, and how much of the ground and detail show

vec2 cornerOffset(float corner, float pixel) {
    float count = float(CORNERS);
    vec2 around = heading(corner / count) * (1.0 + 2.0 * pixel) / cos(0.5 * TAU / count);
#ifdef SWEPT
    bool lightsAll = feature_fine_rate + feature_pulse_rate + feature_ripples > 0.0;
    vec2 wedge = feature_swings > 0.0 ? feature_sector : vec2(cycle(feature_rate) - feature_trail, feature_trail);
    if (!lightsAll && wedge.y < 0.47) {
        float stride = wedge.y / (count - 2.0);
        vec2 back = -heading(wedge.x + 0.5 * wedge.y) * (0.01 + 4.0 * pixel);
        vec2 rim = heading(wedge.x + stride * (corner - 1.0)) * (1.0 + 2.0 * pixel) / cos(0.5 * TAU * stride);
        float side = corner == 1.0 ? -1.0 : corner == count - 1.0 ? 1.0 : 0.0;
        return corner == 0.0 ? back : rim + side * vec2(rim.y, -rim.x) * (0.01 + 4.0 * pixel);
    }
#endif
    return around;
}

void main() {
    gl_Position = CULLED_VERTEX;
    float pixels = radiusOnScreen(int(vertexPosition.w), false);
    if (pixels <= GROUND_PIXELS.x)
        return;
    loadFeature(int(vertexPosition.w));
    site.xy = anchorFromEye(feature_anchor);
    site.zw = vec2(smoothstep(GROUND_PIXELS.x, GROUND_PIXELS.y, pixels), smoothstep(DETAIL_PIXELS.x, DETAIL_PIXELS.y, pixels));
    // The prism's straight edges must clear a disc that the CRS may bend.
    float bending = (length(feature_map_squares) + length(feature_map_cross)) / length(feature_map_linear);
    vec2 corner = site.xy + placeOf(cornerOffset(vertexPosition.x, 1.0 / pixels + bending));
    float height_m = mix(feature_heights_m.x, feature_heights_m.y, vertexPosition.y);
    gl_Position = clipPosition(vec3(corner, heightFromEye(height_m)));
}
