#include "weather/volume.vert"
