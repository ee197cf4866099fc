#include "lib/output.glsl"

flat in vec4 here;

void main() { fragColor = here * opacity; }
