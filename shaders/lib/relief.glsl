// The true terrain, from effects/relief.py. QGIS's mesh is coarser, and stepped from close by.
#include "lib/sheet.glsl"

uniform sampler2D reliefTexture;
uniform vec2 reliefAnchor;
uniform vec4 reliefBounds;

struct Relief {
    float height_m;
    vec2 slope;
    bool known;
};

Relief reliefAt(vec2 fromEye) {
    vec2 uv = sheetUv(fromEye, reliefAnchor, reliefBounds);
    vec4 texel = textureLod(reliefTexture, uv, 0.0);
    return Relief(texel.x + texel.y, texel.zw, onSheet(uv) && texel.x > -12000.0);
}

float reliefTexelSize() { return reliefBounds.z / float(textureSize(reliefTexture, 0).x); }
