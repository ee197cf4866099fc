// This file places and reads the block of voxels (see physics/voxels.py).
// A place in it has x and y from -1 to 1, and z in levels above its floor.
#include "lib/view.glsl"

uniform vec4 blockAnchor;  // This is an anchor, and the offset from it to the block's middle.
uniform vec4 blockSize;    // These are its half size in map units and in metres, and its warp.
uniform vec4 blockBounds;  // The part that is stored lies between these two corners.
uniform vec4 blockLevels;  // These are the floor, a level's depth, the tiles and the columns.

#define warp blockSize.w
#define tileCount blockLevels.z
#define topLevel (3.0 * tileCount)

vec3 blockOrigin() { return positionFromEye(blockAnchor.xy, vec3(blockAnchor.zw, blockLevels.x)); }

// Returns the scene units in one unit of a place.
vec3 blockScale() { return vec3(blockSize.xy, blockLevels.y * heightToScene.x); }

#ifndef VERTEX_STAGE
uniform vec2 blockCorner;  // This is the first column and row that are stored.
uniform sampler2D voxels, palette;
#ifdef HAS_PRESENCE
uniform sampler2D presence;
#endif

vec2 tileUv(vec2 xy, float tile) {
    vec2 size = vec2(textureSize(voxels, 0));
    xy = clamp(xy, blockBounds.xy, blockBounds.zw);
    vec2 warped = xy * (1.0 + warp) / (1.0 + warp * abs(xy));
    vec2 inTile = ((0.5 * warped + 0.5) * blockLevels.w - blockCorner) / size;
    return inTile + vec2(0.0, tile / tileCount);
}

// Returns the value from 0 to 1, and the share of the air there that has one.
vec2 echoAt(vec3 place) {
    float level = clamp(place.z, 0.0, topLevel - 0.001), tile = floor(level / 3.0);
    vec4 weights = max(1.0 - abs(level - 3.0 * tile - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    vec2 uv = tileUv(place.xy, tile);
    float value = dot(textureLod(voxels, uv, 0.0), weights);
#ifdef HAS_PRESENCE
    float share = dot(textureLod(presence, uv, 0.0), weights);
    return vec2(value / max(share, 0.004), share);
#else
    return vec2(value, 1.0);
#endif
}

// Returns a value's colour, and the optical depth of one level of it.
vec4 paletteAt(float value) {
    return texelFetch(palette, ivec2(min(value, 1.0) * 255.0 + 0.5, 0), 0);
}
#endif
