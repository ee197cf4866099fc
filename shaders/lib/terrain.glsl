// The true terrain, from effects/relief.py. QGIS's mesh is coarser, and stepped from close by.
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
    vec2 uv = mapTextureUv(fromEye, reliefAnchor, reliefBounds);
    vec4 texel = textureLod(reliefTexture, uv, 0.0);
    return Terrain(texel.x + texel.y, texel.zw, insideTexture(uv) && texel.x > -12000.0);
}

float terrainTexelSize() { return reliefBounds.z / float(textureSize(reliefTexture, 0).x); }
