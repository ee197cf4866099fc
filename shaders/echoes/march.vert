// This draws the box around the voxels.
#include "block.glsl"

in vec4 vertexPosition;

void main() {
    vec2 xy = mix(blockBounds.xy, blockBounds.zw, vertexPosition.xy);
    vec3 place = vec3(xy, topLevel * vertexPosition.z);
    gl_Position = clipPosition(blockOrigin() + place * blockScale());
}
