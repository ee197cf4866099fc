#include "lib/footprint.glsl"

// In scene units for each metre up. A low sun counts as higher, which keeps shadows within reach.
vec2 towardSun() {
    return inverse(footprintToMetres()) * (toSun.xy / max(toSun.z, length(toSun.xy) / SHADOW_REACH));
}
