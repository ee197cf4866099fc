// The noises of render/noise.py. Both repeat at whole numbers.

uniform sampler2D noiseTexture;
uniform sampler2D billowTexture;

vec4 noiseAt(vec2 tiles) { return textureLod(noiseTexture, tiles, 0.0); }

// Round billows and, finer, wisps: about 0.5, and rarely beyond 0.15 or 0.85.
vec2 billowsAt(vec3 tiles) {
    const float VOXELS = 64.0;
    vec2 voxel = fract(tiles.yz) * VOXELS;
    float slice = floor(voxel.y);
    vec4 two = textureLod(billowTexture, vec2(tiles.x, (slice * (VOXELS + 2.0) + 1.0 + voxel.x) / (VOXELS * (VOXELS + 2.0))), 0.0);
    return mix(two.xz, two.yw, voxel.y - slice);
}
