// Paints this layer's zones with a fill, ripples and an outline.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "lib/time.glsl"
#include "closeness.glsl"

uniform sampler2D zoneClosenessTexture;
uniform vec4 zoneColor;
uniform float ripplesPerSecond;

const float FILL_ALPHA = 0.3, RIPPLE_ALPHA = 0.35;
const float RIPPLES = 3.0;  // between a point and its zone's edge
const float OUTLINE_WIDTH = 0.04;  // as a share of the radius

void main() {
    float closeness = unpackCloseness(targetTexel(zoneClosenessTexture, screenPixel()).x);
    float ripple = pow(1.0 - fract(RIPPLES * closeness + cycle(ripplesPerSecond)), 4.0);
    float alpha = closeness < OUTLINE_WIDTH ? 1.0 : FILL_ALPHA + RIPPLE_ALPHA * ripple;
    alpha *= closeness > 0.0 ? zoneColor.a * opacity : 0.0;
    fragColor = behindVolumes(vec4(zoneColor.rgb, 1.0) * alpha);
}
