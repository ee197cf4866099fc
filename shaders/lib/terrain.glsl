// This file reads the true terrain from a texture. QGIS's mesh is coarser, and stepped close by.
#include "lib/map_texture.glsl"

uniform sampler2D reliefTexture;
uniform vec2 reliefAnchor;
uniform vec4 reliefBounds;

struct Terrain {
    float height_m;
    vec2 slope;
    bool known;
};

Terrain terrainAt(vec2 fromEye) {
    const float NO_DATA_BELOW_M = -12000.0;
    vec2 uv = mapTextureUv(fromEye, reliefAnchor, reliefBounds);
    vec4 texel = textureLod(reliefTexture, uv, 0.0);
    return Terrain(texel.x + texel.y, texel.zw, insideTexture(uv) && texel.x > NO_DATA_BELOW_M);
}

float terrainTexelSize() { return reliefBounds.z / float(textureSize(reliefTexture, 0).x); }
