// The box lies along the plume's shadow.
#include "fire/plume.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec2 sunSlope;

const float LOWEST_SUN_SLOPE = 0.5;  // A lower sun counts as this high.
const float WIDTH_RADII = 1.3;
const float BELOW_M = 300.0, DOWNHILL_RUN = 8.0;  // The ground may fall so much, and by 1 in 8.

void main() {
    loadPlume(int(instance.x));
    sunSlope = toSun.xy / max(toSun.z, LOWEST_SUN_SLOPE * length(toSun.xy));
    float unitsPerMetre = length(plume_heading), top_m = plumeHeight(plume_length_m) / uprightScale;
    float below_m = (BELOW_M + plume_length_m / DOWNHILL_RUN) * heightToScene.x / uprightScale;
    float halfWidth_m = WIDTH_RADII * radius_m(plume_length_m);
    vec2 downwind = plume_heading / unitsPerMetre, across = vec2(-downwind.y, downwind.x);
    vec2 thrown = -vec2(dot(sunSlope, downwind), dot(sunSlope, across));
    vec2 low = min(thrown * (top_m + below_m), 0.0) - halfWidth_m * vec2(0.3, 1.0);
    vec2 high = max(thrown * (top_m + below_m), 0.0) + vec2(plume_length_m, halfWidth_m);
    vec2 corner = mix(low, high, vertexPosition.xy) * unitsPerMetre;
    float z = mix(-below_m, top_m, vertexPosition.z) * uprightScale;
    gl_Position = clipPosition(plumeFoot() + vec3(corner.x * downwind + corner.y * across, z));
}
