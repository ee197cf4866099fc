// The pixel density that one camera gives to a face here, as coverage/camera.py has it.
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
    if (abs(aside) > 0.5 * TAU * feature_fan.y)
        return;
    Surface surface = surfaceAt(point);
    vec3 face = point + vec3(0.0, 0.0, faceAbove_m(surface)), place = inPicture(face, swept);
    bool covered = isCovered(face, place);
    bool under = place.y <= -1.0 && face.z < 0.0 && abs(aside - swept) < atan(feature_half_size.x);
    if ((covered || (under && feature_dead_zone > 0.0)) && inSight(surface, faceAbove_m(surface)))
        best = vec4(packedBest(covered ? 2.0 + 16.0 * feature_focal_px / place.z : 1.0));
}
