#include "water/surface.vert"
