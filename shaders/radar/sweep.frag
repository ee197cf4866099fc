#define SWEPT
#ifdef FUSED
#define MARKED
#endif
#include "radar/paint.glsl"
