// This pass brings large particles to full size, between the layers that move.
#include "composite/reduced.glsl"

out vec4 fragColor;

void main() { fragColor = upsampledParticles(); }
