// This file follows a reflected ray over the terrain, for mountains that are off the screen.
#include "lib/terrain.glsl"

uniform float summit_m;  // No terrain is higher.

const float FURTHEST_TEXELS = 400.0;

float heightAboveTerrain(vec3 point) {
    Terrain terrain = terrainAt(point.xy);
    return terrain.known ? point.z - heightFromEye(terrain.height_m) : 1e6;
}

// Returns how far along a rising ray the terrain lies, or -1 if the ray clears it.
float traceTerrain(vec3 start, vec3 direction) {
    float nearest = 1.5 * terrainTexelSize() / length(direction.xy);
    float furthest = min(
        (heightFromEye(summit_m) - start.z) / direction.z, FURTHEST_TEXELS * nearest);
    float steps = selectByQuality(8.0, 20.0, 40.0), before = 0.0, gapBefore = 0.0;
    for (float i = 1.0; i <= steps && furthest > nearest; i++) {
        float along = mix(nearest, furthest, i * (i + 4.0) / (steps * (steps + 4.0)));
        float gap = heightAboveTerrain(start + direction * along);
        if (gap < 0.0)
            return mix(before, along, gapBefore / (gapBefore - gap));
        before = along;
        gapBefore = gap;
    }
    return -1.0;
}
