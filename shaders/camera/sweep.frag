// Brightens what a sweeping camera sees at this moment.
#include "camera/sight.glsl"
#include "lib/output.glsl"

void main() {
    fragColor = vec4(0.0);
    vec3 point = surfacePoint();
    vec3 face = point + vec3(0.0, 0.0, feature_face_m);
    float swept = sweptNow();
    bool faceCovered = isCovered(face, inPicture(face, swept)), pointCovered = isCovered(point, inPicture(point, swept));
    if (!faceCovered && !pointCovered)
        return;  // before the normal, which is slow
    Surface surface = surfaceAt(point);
    if ((isWall(surface) ? pointCovered : faceCovered) && inSight(surface, faceAbove_m(surface)))
        fragColor = behindVolumes(vec4(feature_color.rgb, 1.0) * 0.16 * feature_color.a * opacity);
}
