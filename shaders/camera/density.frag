// This pass finds the pixel density that one camera gives to a face, as coverage/camera.py does.
#include "camera/sight.glsl"
#include "camera/best.glsl"

out vec4 best;

// Returns the count of best.glsl for a point that nothing hides. It is 0 outside the picture.
float sixteenthsAt(vec3 point, float swept, bool isAhead) {
    vec3 place = inPicture(point, swept);
    bool isUnder = isAhead && place.y <= -1.0 && point.z < 0.0 && feature_dead_zone > 0.0;
    return isCovered(point, place) ? 2.0 + 16.0 * feature_focal_px / place.z : float(isUnder);
}

void main() {
    best = vec4(0.0);
    vec3 point = surfacePoint();
    if (length(point.xy) >= feature_fan.z)
        return;
    float aside = mod(bearingOf(point.xy) - feature_heading + 0.5 * TAU, TAU) - 0.5 * TAU;
    float swept = clamp(aside, -0.5 * feature_pan, 0.5 * feature_pan);
    bool isAhead = abs(aside - swept) < atan(feature_half_size.x);
    float onFace = sixteenthsAt(point + vec3(0.0, 0.0, feature_face_m), swept, isAhead);
    float onWall = sixteenthsAt(point, swept, isAhead);
    if (onFace + onWall == 0.0)
        return;  // The normal is slow to find.
    Surface surface = surfaceAt(point);
    float sixteenths = isWall(surface) ? onWall : onFace;
    if (sixteenths > 0.0 && inSight(surface, faceAbove_m(surface)))
        best = vec4(packedBest(sixteenths));
}
