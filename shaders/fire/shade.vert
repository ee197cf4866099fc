#include "fire/plume.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec2 sunSlope;

// A box along the plume's shadow.
void main() {
    loadPlume(int(instance.x));
    sunSlope = toSun.xy / max(toSun.z, 0.5 * length(toSun.xy));
    float unitsPerMetre = length(plume_heading), top_m = height_m(plume_length_m), below_m = 300.0 + plume_length_m / 8.0;
    vec2 downwind = plume_heading / unitsPerMetre, across = vec2(-downwind.y, downwind.x);
    vec2 thrown = -vec2(dot(sunSlope, downwind), dot(sunSlope, across));
    vec2 low = min(thrown * (top_m + below_m), 0.0) - 1.3 * radius_m(plume_length_m) * vec2(0.3, 1.0);
    vec2 high = max(thrown * (top_m + below_m), 0.0) + vec2(plume_length_m, 1.3 * radius_m(plume_length_m));
    vec2 corner = mix(low, high, vertexPosition.xy) * unitsPerMetre;
    gl_Position = clipPosition(plumeFoot() + vec3(corner.x * downwind + corner.y * across, mix(-below_m, top_m, vertexPosition.z) * heightToScene.x));
}
