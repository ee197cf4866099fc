#include "camera/box.glsl"
