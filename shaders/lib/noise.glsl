// This file samples the 2D and the 3D noise of render/noise.py. Both repeat at whole numbers.

uniform sampler2D noiseTexture;
uniform sampler2D billowTexture;

// Red takes all values from 0 to 1 equally often. Green, blue and alpha are ever finer noise.
vec4 noiseAt(vec2 tiles) { return textureLod(noiseTexture, tiles, 0.0); }

// Returns round billows and finer wisps. Both lie about 0.5, and rarely beyond 0.15 or 0.85.
vec2 billowsAt(vec3 tiles) {
    const float VOXELS = 64.0;
    vec2 voxel = fract(tiles.yz) * VOXELS;
    float slice = floor(voxel.y);
    // Each slice has a spare row above and below it, and a texel also holds the next slice.
    float row = slice * (VOXELS + 2.0) + 1.0 + voxel.x;
    vec4 slices = textureLod(billowTexture, vec2(tiles.x, row / (VOXELS * (VOXELS + 2.0))), 0.0);
    return mix(slices.xz, slices.yw, voxel.y - slice);
}
