// This is the vertex shader of a pass that covers the whole screen.

in vec4 vertexPosition;
out vec2 screenUv;

void main() {
    screenUv = 0.5 * vertexPosition.xy + 0.5;
    gl_Position = vertexPosition;
}
