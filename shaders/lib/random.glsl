// random4() hashes three integers to four numbers from 0 to 1, which are the same on every GPU.
// It mixes bits by multiplying and xor-shifting, like the hash at nullprogram.com/blog/2018/07/31.
vec4 random4(ivec3 key) {
    uvec3 scrambled = uvec3(key) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint bits = scrambled.x ^ (scrambled.y + (scrambled.x >> 15));
    bits ^= scrambled.z + (scrambled.y >> 13);
    bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
    uvec4 four = uvec4(bits ^ (bits >> 15));
    four *= uvec4(0x846CA68Bu, 0x2C1B3C6Du, 0x297A2D39u, 0xB5297A4Du);
    four = (four ^ (four >> 16)) * 0x68E31DA5u;
    return vec4(four >> 8) / 16777216.0;  // A float holds these 24 bits exactly.
}
