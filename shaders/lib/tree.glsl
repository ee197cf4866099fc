// This file finds the features at a point, in the tree of bounds_tree() in render/packing.py.
#include "lib/table.glsl"

uniform sampler2D boundsTree;
uniform float treeLeaves;
uniform vec2 layerAnchor;  // The bounds are measured from here.

// Returns the index of the next feature whose bounds hold the point, or -1. Start with node = 1.
int nextFeatureAt(vec2 point, inout int node) {
    int leaves = int(treeLeaves);
    int found = -1;
    while (node > 0 && found < 0) {
        vec4 bounds = tableTexel(boundsTree, node);
        bool holds = all(greaterThanEqual(point, bounds.xy))
            && all(lessThanEqual(point, bounds.zw));
        if (holds && node < leaves) {
            node *= 2;
        } else {
            if (holds)
                found = int(tableTexel(boundsTree, node + leaves).x);
            // Climb past every right-hand child, then step to the sibling.
            node += 1;
            node /= node & -node;
            if (node == 1)
                node = 0;
        }
    }
    return found;
}
