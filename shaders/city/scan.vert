#include "paint.vert"
