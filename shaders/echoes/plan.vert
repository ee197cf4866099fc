#include "march.vert"
