#include "lib/screen.glsl"
