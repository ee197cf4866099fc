// This file gives the direction in which clouds cast their shadows.
#include "weather/cell.glsl"

// Returns scene units for each metre up. A low sun counts as higher, to keep shadows within reach.
vec2 towardSun() {
    vec2 slope = toSun.xy / max(toSun.z, length(toSun.xy) / SHADOW_REACH);
    return inverse(footprintToMetres()) * slope * cloudStretch();
}
