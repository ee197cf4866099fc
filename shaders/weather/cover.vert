#include "weather/air.vert"
