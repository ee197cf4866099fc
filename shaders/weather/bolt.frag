#include "lib/pixel.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

noperspective in vec2 sprite;
flat in vec4 channel;

void main() {
    float radii = length(vec2(sprite.x - clamp(sprite.x, 0.0, channel.x), sprite.y)) / channel.y;
    // The glows of short segments overlap, so each is the fainter.
    float glow = 0.22 * min(channel.x / (6.0 * channel.y), 1.0) * fadeOut(0.0, 7.0, radii) / (1.0 + 0.3 * radii * radii);
    // It is far brighter than white, and so outshines a good deal of rain.
    float seen = pow(1.0 - fogInFrontOf(gl_FragCoord.xy, channel.w).a, 0.4);
    vec3 light = vec3(0.9, 0.92, 1.0) * 2.2 * fadeOut(0.3, 1.4, radii) + vec3(0.6, 0.6, 1.0) * 2.0 * glow;
    fragColor = vec4(light * channel.z * seen * inFrontOfScene(channel.w) * opacity, 0.0);
}
