// This pass brightens what a sweeping camera sees at this moment.
#include "camera/sight.glsl"
#include "lib/output.glsl"

const float SWEEP_ALPHA = 0.16;

void main() {
    fragColor = vec4(0.0);
    vec3 point = surfacePoint();
    vec3 face = point + vec3(0.0, 0.0, feature_face_m);
    float swept = sweptNow();
    bool faceCovered = isCovered(face, inPicture(face, swept));
    bool pointCovered = isCovered(point, inPicture(point, swept));
    if (!faceCovered && !pointCovered)
        return;  // The normal is slow to find.
    Surface surface = surfaceAt(point);
    vec4 light = vec4(feature_color.rgb, 1.0) * SWEEP_ALPHA * feature_color.a * opacity;
    if ((isWall(surface) ? pointCovered : faceCovered) && inSight(surface, faceAbove_m(surface)))
        fragColor = behindVolumes(light);
}
