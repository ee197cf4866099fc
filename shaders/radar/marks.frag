#define MARKED
#include "radar/paint.glsl"
