#include "lib/box.glsl"
