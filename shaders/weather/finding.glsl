// This file finds the features whose weather is at a point, in a vertex shader.
#include "weather/cell.glsl"
#include "lib/tree.glsl"

// Loads the next feature whose bounds hold the point, if there is one. Start with node = 1.
bool loadNextAt(vec2 fromEye, inout int node) {
#ifdef WHOLE_SCENE
    int index = node-- - 1;
#else
    int index = nextFeatureAt(fromEye - anchorFromEye(layerAnchor), node);
#endif
    if (index >= 0)
        loadWeather(index);
    return index >= 0;
}
