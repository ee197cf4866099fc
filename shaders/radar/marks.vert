#include "radar/prism.glsl"
