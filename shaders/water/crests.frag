// This pass draws the crests that stand in front of the sky, a shore or a thing in the water.
#include "water/shading.glsl"

void main() {
    fragColor = vec4(0.0);
    vec4 swell = swellAtPixel();
    if (swell.z > 0.0 && texelFetch(waterGBuffer, screenPixel(), 0).x == 0.0) {
        vec2 basin = basinAt(swell.xy - anchor.xy);
        bool isRaised = pointAt(screenPixel(), swell.z).z > anchor.z;
        if (isRaised && basin.x > 0.0 && swell.z < sceneDepth()) {
            vec4 color = water(basin.x, waterDepth_m(basin), Reach(0.0, 0.0)) * opacity;
            fragColor = blendAtop(fogInFrontOf(gl_FragCoord.xy, swell.z), color);
        }
    }
}
