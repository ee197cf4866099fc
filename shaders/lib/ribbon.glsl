// This file helps a vertex shader to draw lines as ribbons (see effects/shared/ribbons.py).
// Each segment is two triangles. Neighbouring segments meet in a mitre, so none overlap.
#include "lib/view.glsl"
#include "lib/table.glsl"

uniform sampler2D ribbonVertices;
uniform sampler2D ribbonSegments;
uniform float stretchedUpTo_m;  // Heights above this escape the terrain's exaggeration.

in vec4 vertexPosition;
in vec4 instance;

// This is the end of a segment that the current vertex belongs to.
struct RibbonCorner {
    vec3 point;    // It is measured from the eye.
    vec3 forward;  // This is the offset from the segment's start to its end.
    vec3 onward;   // This is the same for the neighbouring segment, or zero if there is none.
    float side;    // It is -1 on the left and 1 on the right.
    float along;
    float slack_m;
    int feature;
    bool isUsed;  // The last batch of a group has spare segments.
};

vec3 ribbonPoint(float vertex, out vec3 values) {
    vec4 place = tableTexel(ribbonVertices, 2 * int(vertex));
    vec4 rest = tableTexel(ribbonVertices, 2 * int(vertex) + 1);
    values = rest.yzw;
#ifdef MAP_VIEW
    rest.x = 0.0;
#endif
    return vec3(anchorFromEye(place.xy) + place.zw, uprightFromEye(rest.x, stretchedUpTo_m));
}

RibbonCorner ribbonCorner() {
    int segment = int(instance.x + min(vertexPosition.w, instance.y - 1.0));
    vec4 vertices = tableTexel(ribbonSegments, segment);
    bool atEnd = vertexPosition.x > 0.5;
    vec3 outward = atEnd ? vertices.yzw : vertices.zyx, values, unused;
    vec3 point = ribbonPoint(outward.y, values);
    float sense = atEnd ? 1.0 : -1.0;
    vec3 forward = sense * (point - ribbonPoint(outward.x, unused));
    vec3 onward = sense * (ribbonPoint(outward.z, unused) - point);
    return RibbonCorner(
        point, forward, onward, 2.0 * vertexPosition.y - 1.0, values.x, values.z, int(values.y),
        vertexPosition.w < instance.y);
}

vec3 unitOrZero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// Returns the offset to the right edge of a ribbon that is two units wide, and faces a viewer who
// looks along `sight`. At a sharp bend, the segments end square.
vec3 ribbonRight(RibbonCorner corner, vec3 sight) {
    const float SHARPEST_COSINE = -0.3;
    vec3 own = unitOrZero(cross(sight, corner.forward));
    vec3 next = unitOrZero(cross(sight, corner.onward));
    float cosine = dot(own, next);
    return cosine > SHARPEST_COSINE ? (own + next) / (1.0 + cosine) : own;
}

// Returns the direction in which the eye sees a point.
vec3 sightTo(vec3 point) { return isPerspective() ? unitOrZero(point) : viewForward(); }
