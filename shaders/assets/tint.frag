// This pass colours whatever QGIS or an effect drew within an item's outline.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "lib/table.glsl"
#include "lib/features.glsl"

uniform sampler2D edgeTable;  // A texel holds both ends of an edge, from its item's anchor.
uniform vec4 reachedColor;
flat in vec3 anchor;

bool isOnItem(vec2 point) {
    bool isInside = false;
    for (int i = 0; i < int(feature_edges.y); i++) {
        vec4 edge = tableTexel(edgeTable, int(feature_edges.x) + i);
        vec2 from = edge.xy - point, along = edge.zw - edge.xy;
        float share = clamp(-dot(from, along) / (dot(along, along) + 1e-12), 0.0, 1.0);
        if (length(from + share * along) < anchor.z)
            return true;
        bool crosses = (edge.y > point.y) != (edge.w > point.y);
        isInside = isInside != (crosses && from.x - from.y * along.x / along.y > 0.0);
    }
    return isInside && feature_is_area > 0.0;
}

void main() {
    float depth = sceneDepth();
    vec3 seen = pointAt(screenPixel(), depth), across = cross(dFdx(seen), dFdy(seen));
    vec2 point = seen.xy - anchor.xy;
    vec2 inBox = point - feature_bounds.xy;
    bool isNear = inBox == clamp(inBox, vec2(-anchor.z), feature_bounds.zw + anchor.z);
    if (depth >= SKY_DEPTH || !isNear || !isOnItem(point))
        discard;
    // A fixed light tells a building's walls and roofs apart, by night too.
    const vec3 TO_LIGHT = vec3(-0.48, -0.36, 0.8);
    float facing = 0.5 + 0.5 * dot(across, TO_LIGHT) / (length(across) + 1e-12);
    float brightness = mix(0.85, 0.08 + facing * facing * facing, feature_is_area);
    fragColor = vec4(reachedColor.rgb * brightness, 1.0) * reachedColor.a * opacity;
}
