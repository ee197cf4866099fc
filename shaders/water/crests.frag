// This pass draws the crests that stand in front of the sky, a shore or a thing in the water.
#include "water/shading.glsl"

// Returns how much of the pixel a crest covers. Along its top, that follows from how far this row
// and the one above are covered to either side.
float coverage() {
    ivec2 texel = ivec2(gl_FragCoord.xy / swellStep), last = textureSize(swellTexture, 0) - 1;
    if (targetTexel(swellTexture, texel + ivec2(0, 1)).z > 0.0)
        return 1.0;
    float covered = 0.0;
    for (int i = 0; i < 12; i++) {
        ivec2 beside = clamp(texel + ivec2(2 * (i >> 1) - 5, i & 1), ivec2(0), last);
        covered += float(texelFetch(swellTexture, beside, 0).z > 0.0);
    }
    return clamp(covered / 6.0 - 0.45, 0.1, 1.0);
}

void main() {
    fragColor = vec4(0.0);
    vec4 swell = swellAtPixel();
    if (swell.z > 0.0 && waterAt(screenPixel()).x == 0.0) {
        vec2 basin = basinAt(swell.xy - anchor.xy);
        bool isRaised = pointAt(screenPixel(), swell.z).z > anchor.z;
        if (isRaised && basin.x > 0.0 && swell.z < sceneDepth()) {
            vec4 color = water(basin.x, waterDepth_m(basin), Reach(0.0, 0.0)) * opacity;
            color *= coverage();
            fragColor = blendAtop(fogInFrontOf(gl_FragCoord.xy, swell.z), color);
        }
    }
}
