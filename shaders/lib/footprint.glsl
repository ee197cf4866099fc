// This file reads a polygon's distance field, from the columns of core/footprints.py.
#include "lib/features.glsl"
#include "lib/atlas.glsl"

// x is the distance in from the edge in metres, negative outside. y is the effect's own.
vec2 footprintAt(vec2 fromAnchor) {
    return atlasTexel(
        feature_tile, (fromAnchor - feature_bounds.xy) / feature_bounds.zw * feature_tile.zw);
}

// Returns the matrix from map offsets to metres east and north.
mat2 footprintToMetres() { return mat2(feature_to_metres); }

float metresPerUnit() { return sqrt(abs(determinant(footprintToMetres()))); }
