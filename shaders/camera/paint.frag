// This pass colours each pixel by the best of all the cameras there.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "camera/best.glsl"

uniform sampler2D pixelDensityTexture;
uniform float fill;
uniform vec3 deadColor;

const vec4 bands[] = vec4[](BANDS);

// These are chosen for the look.
const float STRIPE_PERIOD_PX = 8.0, STRIPE_SHARE = 0.4, STRIPE_ALPHA = 0.6, DEAD_ALPHA = 0.25;

vec4 painted(float best) {
    if (best == 0.0 || mod(best, LAYERS) != mod(layerNumber, LAYERS))
        return vec4(0.0);
    if (best < 2.0 * LAYERS) {
        float phase = fract((gl_FragCoord.x + gl_FragCoord.y) / (STRIPE_PERIOD_PX * pixelRatio));
        return vec4(deadColor, 1.0) * (DEAD_ALPHA + STRIPE_ALPHA * step(phase, STRIPE_SHARE));
    }
    float density_px_m = (floor(best / LAYERS) - 1.5) / 16.0;
    vec3 color = bands[0].rgb;
    for (int i = 1; i < bands.length(); i++)
        color = density_px_m >= bands[i].w ? bands[i].rgb : color;
    return vec4(color * (0.35 + 0.65 * sceneBrightness()), 1.0) * fill;
}

float bestAt(ivec2 pixel) { return texelFetch(pixelDensityTexture, pixel, 0).x; }

void main() {
    fragColor = vec4(0.0);
    float best = bestAt(screenPixel());
    if (best > 0.0) {
        // It is paler beside what is not covered, which takes the jags off its edge.
        ivec2 pixel = clamp(screenPixel(), ivec2(1), ivec2(screenSize) - 2);
        ivec2 right = ivec2(1, 0), up = ivec2(0, 1);
        vec4 beside = vec4(
            bestAt(pixel + right), bestAt(pixel - right), bestAt(pixel + up), bestAt(pixel - up));
        fragColor = painted(best) * (0.2 + 0.2 * dot(min(beside, 1.0), vec4(1.0))) * opacity;
    }
}
