// Colours each pixel by the best of all the cameras there.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "camera/best.glsl"

uniform sampler2D pixelDensityTexture;
uniform float fill;
uniform vec3 deadColor;

const vec4 bands[] = vec4[](BANDS);

vec4 painted(float best) {
    if (best == 0.0 || mod(best, 64.0) != mod(layerNumber, 64.0))
        return vec4(0.0);
    if (best < 128.0)
        return vec4(deadColor, 1.0) * (0.25 + 0.6 * step(fract((gl_FragCoord.x + gl_FragCoord.y) / (8.0 * pixelRatio)), 0.4));
    vec3 color = bands[0].rgb;
    for (int i = 1; i < bands.length(); i++)
        color = (floor(best / 64.0) - 1.5) / 16.0 >= bands[i].w ? bands[i].rgb : color;
    return vec4(color * (0.35 + 0.65 * sceneBrightness()), 1.0) * fill;
}

void main() {
    fragColor = vec4(0.0);
    float best = texelFetch(pixelDensityTexture, screenPixel(), 0).x;
    if (best > 0.0) {
        // Paler beside what is not covered, which takes the jags off its edge.
        ivec2 pixel = clamp(screenPixel(), ivec2(1), ivec2(screenSize) - 2);
        vec4 beside = vec4(texelFetch(pixelDensityTexture, pixel + ivec2(1, 0), 0).x, texelFetch(pixelDensityTexture, pixel - ivec2(1, 0), 0).x,
            texelFetch(pixelDensityTexture, pixel + ivec2(0, 1), 0).x, texelFetch(pixelDensityTexture, pixel - ivec2(0, 1), 0).x);
        fragColor = painted(best) * (0.2 + 0.2 * dot(min(beside, 1.0), vec4(1.0))) * opacity;
    }
}
