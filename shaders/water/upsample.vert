#define FEATURES_UNSHARED
#define UPSAMPLES
#include "water/surface.vert"
