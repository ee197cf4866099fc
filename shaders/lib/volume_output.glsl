// What a pass in the stages SHADE and AIR writes: its light, and how deep in the view its haze and
// its cloud lie. lib/fog.glsl reads them back.
#include "lib/output.glsl"

layout(location = 1) out vec4 hazeMoments;
layout(location = 2) out vec4 cloudMoments;

// An optical depth spread evenly between two depths, with its first and second moment.
vec3 depthMoments(float opticalDepth, float near, float far) {
    return opticalDepth * vec3(1.0, 0.5 * (near + far), (near * near + near * far + far * far) / 3.0);
}

void writeVolume(vec4 light, vec3 haze, vec3 cloud) {
    fragColor = withLayerOpacity(light);
    // With an alpha of 0, blending adds them up.
    hazeMoments = vec4(haze * opacity, 0.0);
    cloudMoments = vec4(cloud * opacity, 0.0);
}
