// This file reads the tiles that atlas() in render/packing.py has packed into one texture.
uniform sampler2D atlas;

// A tile is (x, y, width, height) in texels. Nothing bleeds in from its neighbours.
vec2 atlasTexel(vec4 tile, vec2 texel) {
    vec2 position = tile.xy + clamp(texel, vec2(0.5), tile.zw - 0.5);
    return textureLod(atlas, position / vec2(textureSize(atlas, 0)), 0.0).rg;
}
