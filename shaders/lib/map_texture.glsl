// This file places a texture that is spread over a rectangle of the map.
#include "lib/view.glsl"

// `bounds` are the rectangle's corner, from the anchor, and its size.
vec2 mapTextureUv(vec2 fromEye, vec2 anchor_, vec4 bounds) {
    return (fromEye - anchorFromEye(anchor_) - bounds.xy) / bounds.zw;
}

bool insideTexture(vec2 uv) { return uv == clamp(uv, 0.0, 1.0); }
