// This places a sweep's cone or a section. w holds a vertex's row and column in the mesh.
#include "lib/view.glsl"

uniform vec2 sheetAnchor, sheetCells;
in vec4 vertexPosition;
out vec2 sheetUv;
out float depth;

const float MESH_STRIDE = 4096.0;

void main() {
    float row = floor(vertexPosition.w / MESH_STRIDE);
    sheetUv = vec2(vertexPosition.w - row * MESH_STRIDE, row) / sheetCells.yx;
    vec3 point = positionFromEye(sheetAnchor, vertexPosition.xyz);
    depth = dot(point, viewForward());
    gl_Position = clipPosition(point);
}
