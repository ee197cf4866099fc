// This vertex shader covers the screen, and passes on what the lighting needs at every pixel.
#include "lib/eye_weather.glsl"
#include "lib/view.glsl"

in vec4 vertexPosition;
out vec2 screenUv;
out vec3 acrossView;  // This runs from the view's axis to the pixel, at unit depth.
flat out float overcast;

void main() {
    screenUv = 0.5 * vertexPosition.xy + 0.5;
    vec2 focal = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    acrossView = fromViewAxes(vec3(vertexPosition.xy / focal, 0.0));
    overcast = weatherAtEye().overcast;
    gl_Position = vertexPosition;
}
