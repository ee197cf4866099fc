// This file helps to draw marks that stay readable on any ground.
#include "lib/view.glsl"

// Returns how far behind the scene a corner of a mark may lie and still show. The ground at the
// mark may be drawn `slack` scene units too high, and more where QGIS's mesh is coarse.
float depthTolerance(vec3 point, vec3 corner, float slack) {
    const float LEAST_PIXELS = 0.5, MESH_PIXELS = 3.0, MESH_SLACKS = 4.0, FLATTEST_SINE = 0.15;
    float pixel = pixelSize(abs(dot(point, viewForward())));
    float error = slack + LEAST_PIXELS * pixel + min(MESH_PIXELS * pixel, MESH_SLACKS * slack);
    float sine = abs(isPerspective() ? normalize(point).z : viewForward().z);
    return (error + max(point.z - corner.z, 0.0)) / max(sine, FLATTEST_SINE);
}

// Returns a premultiplied colour that hides more than it shines, like stained glass. Plain
// see-through light would wash out over a light map.
vec4 stained(vec3 color, float alpha) {
    float clear = 1.0 - alpha;
    return vec4(color * alpha, 1.0 - clear * clear);
}

const float CASING_MARGIN_PIXELS = 1.5;  // casedLine() draws this far beyond a line's edge.

// Returns the premultiplied colour at a distance from a line's middle. A dark casing keeps a bright
// line readable on a light map. A line that is thinner than a pixel fades instead.
vec4 casedLine(vec3 color, float widthPixels, float fromMiddlePixels) {
    const float CASING_OPACITY = 0.7, CASING_SHADE = 0.03, FAINTEST = 0.16;
    float inside = (0.5 * max(widthPixels, 1.0) - fromMiddlePixels) * pixelRatio + 0.5;
    float core = clamp(inside, 0.0, 1.0) * clamp(widthPixels, FAINTEST, 1.0);
    float casing = CASING_OPACITY * smoothstep(1.2, 3.0, widthPixels)
        * clamp(inside + pixelRatio, 0.0, 1.0) * (1.0 - core);
    return vec4(color * (core + CASING_SHADE * casing), core + casing);
}
