// Brightens what a sweeping camera sees at this moment.
#include "camera/sight.glsl"
#include "lib/output.glsl"

void main() {
    fragColor = vec4(0.0);
    vec3 point = surfacePoint();
    if (isCovered(point, inPicture(point, sweptNow())) && inSight(point))
        fragColor = throughAir(vec4(feature_color.rgb, 1.0) * 0.16 * feature_color.a * opacity);
}
