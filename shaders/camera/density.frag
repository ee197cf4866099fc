// The pixel density that one camera gives here, as coverage/camera.py has it.
#include "camera/sight.glsl"
#include "camera/best.glsl"

out vec4 best;

void main() {
    best = vec4(0.0);
    vec3 point = surfacePoint();
    if (length(point.xy) >= feature_fan.z)
        return;
    float aside = mod(bearingOf(point.xy) - feature_heading + 0.5 * TAU, TAU) - 0.5 * TAU;
    float swept = clamp(aside, -0.5 * feature_pan, 0.5 * feature_pan);
    vec3 place = inPicture(point, swept);
    bool covered = isCovered(point, place);
    bool under = place.y <= -1.0 && point.z < 0.0 && abs(aside - swept) < atan(feature_half_size.x) && feature_dead_zone > 0.0;
    if ((covered || under) && inSight(point))
        best = vec4(packedBest(covered ? 2.0 + 16.0 * feature_focal_px / place.z : 1.0));
}
