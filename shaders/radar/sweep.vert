#define SWEPT
#include "radar/prism.glsl"
