// This is the vertex shader of a pass on the ground. It draws a prism over the site's range or,
// without MARKED, over just the wedge that the sweep and its trail light.
#include "radar/ground_columns.glsl"

in vec4 vertexPosition;  // x is the corner's number, y is 1 at the top, and w is the site.

vec2 cornerOffset(float corner, float pixel) {
    float count = float(CORNERS);
    vec2 around = heading(corner / count) * (1.0 + 2.0 * pixel) / cos(0.5 * TAU / count);
#ifdef MARKED
    around *= feature_halo > 0.0 ? 1.0 + HALO_REACH : 1.0;
#else
    bool lightsAll = feature_fine_rate + feature_pulse_rate + feature_ripples > 0.0;
    const float WIDEST_WEDGE_TURNS = 0.47;  // The prism must stay convex.
    float lag = max(feature_turning, 0.0) * feature_trail;
    vec2 trail = vec2(beamAt(phaseNow()) - lag, feature_trail);
    vec2 wedge = feature_swings > 0.0 ? feature_sector : trail;
    if (!lightsAll && wedge.y < WIDEST_WEDGE_TURNS) {
        float stride = wedge.y / (count - 2.0), margin = 0.01 + 6.0 * pixel;
        vec2 back = -heading(wedge.x + 0.5 * wedge.y) * margin;
        vec2 rim = heading(wedge.x + stride * (corner - 1.0)) * (1.0 + 2.0 * pixel);
        rim /= cos(0.5 * TAU * stride);
        float side = corner == 1.0 ? -1.0 : corner == count - 1.0 ? 1.0 : 0.0;
        return corner == 0.0 ? back : rim + side * vec2(rim.y, -rim.x) * margin;
    }
#endif
    return around;
}

// Returns the heights of the prism's floor and roof. Bare terrain needs no room for buildings.
vec2 floorAndRoof_m() {
    const float MESH_ERROR_PX = 12.0;  // The drawn terrain strays from the true one by less.
    float farthest = length(antennaFromEye(siteIndex)) + 0.5 * length(feature_bounds.zw);
    float error_m = MESH_ERROR_PX * pixelSize(farthest) / heightToScene.x;
    vec2 bare_m = feature_ground_m + vec2(-error_m, error_m);
    bare_m = clamp(bare_m, feature_heights_m.x, feature_heights_m.y);
    return hasObjects > 0.0 ? feature_heights_m : bare_m;
}

void main() {
    gl_Position = CULLED_VERTEX;
    float pixels = radiusOnScreen(int(vertexPosition.w), false);
    if (pixels <= GROUND_PIXELS.x)
        return;
    loadFeature(int(vertexPosition.w));
    shareColumns();
    columns[12].zw = vec2(vertexPosition.w, phaseNow());
    site = vec4(anchorFromEye(feature_anchor), levelsOfDetail(pixels));
    // The prism's straight edges must clear a disc that the CRS may bend.
    float bending = length(feature_map_squares) + length(feature_map_cross);
    bending /= length(feature_map_linear);
    vec2 corner = site.xy + positionOf(cornerOffset(vertexPosition.x, 1.0 / pixels + bending));
    vec2 heights_m = floorAndRoof_m();
    float height_m = mix(heights_m.x, heights_m.y, vertexPosition.y);
    gl_Position = clipPosition(vec3(corner, heightFromEye(height_m)));
}
