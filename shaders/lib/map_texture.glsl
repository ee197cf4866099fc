#include "lib/view.glsl"

// Where a position, given from the eye, lies on a texture that is spread over the map.
vec2 mapTextureUv(vec2 fromEye, vec2 anchor_, vec4 bounds) { return (fromEye - anchorFromEye(anchor_) - bounds.xy) / bounds.zw; }

bool insideTexture(vec2 uv) { return uv == clamp(uv, 0.0, 1.0); }
