#define MARKED
#include "radar/prism.glsl"
