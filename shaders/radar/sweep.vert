#ifdef FUSED
#define MARKED
#endif
#include "radar/prism.glsl"
