#include "lib/output.glsl"

flat in vec4 sums;

void main() { fragColor = sums * opacity; }
