// This file reads the rows that table_texture() in render/packing.py wraps at 2048 texels.
vec4 tableTexel(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}
