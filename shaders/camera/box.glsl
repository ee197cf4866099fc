// This is the vertex shader of a pass over all that a camera can see.
#include "camera/lens.glsl"

in vec4 vertexPosition;
in vec4 instance;
flat out vec3 camera;

void main() {
    loadFeature(int(instance.x));
    camera = cameraFromEye();
    gl_Position = clipPosition(toScene(mix(feature_low_m, feature_high_m, vertexPosition.xyz)));
}
