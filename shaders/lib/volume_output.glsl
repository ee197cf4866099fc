// This file gives the outputs of a pass in the stages GROUND_SHADOWS and VOLUMES: its light, and
// how deep in the view its haze and its cloud lie. lib/fog.glsl reads them back.
#include "lib/output.glsl"

layout(location = 1) out vec4 hazeMoments;
layout(location = 2) out vec4 cloudMoments;

// Returns an optical depth that is spread evenly between two depths, and its first two moments.
vec3 depthMoments(float opticalDepth, float near, float far) {
    float meanSquare = (near * near + near * far + far * far) / 3.0;
    return opticalDepth * vec3(1.0, 0.5 * (near + far), meanSquare);
}

void writeVolume(vec4 light, vec3 haze, vec3 cloud) {
    fragColor = withLayerOpacity(light);
    // With an alpha of 0, blending adds them up.
    hazeMoments = vec4(haze * opacity, 0.0);
    cloudMoments = vec4(cloud * opacity, 0.0);
}
