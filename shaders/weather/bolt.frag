// This pass draws a segment of lightning as a bright core in a glow. The numbers set the look.
#include "lib/pixel.glsl"
#include "lib/light.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

noperspective in vec2 sprite;
flat in vec4 channel;

const vec3 CORE_LIGHT = vec3(0.9, 0.92, 1.0) * 2.2;
const vec3 GLOW_LIGHT = vec3(0.6, 0.6, 1.0) * 2.0;
const float GLOW_STRENGTH = 0.22;
const float GLOW_RADII = 7.0;  // The quads of bolt.vert are this wide.
const float FOG_POWER = 0.4;  // A bolt is far brighter than white, so it outshines much rain.

void main() {
    float length_px = channel.x, radius_px = channel.y, brightness = channel.z, depth = channel.w;
    float radii = length(vec2(sprite.x - clamp(sprite.x, 0.0, length_px), sprite.y)) / radius_px;
    // The glows of short segments overlap, so each is fainter.
    float strength = GLOW_STRENGTH * min(length_px / (6.0 * radius_px), 1.0);
    float glow = strength * fadeOut(0.0, GLOW_RADII, radii) / (1.0 + 0.3 * radii * radii);
    float seen = pow(max(1.0 - fogInFrontOf(gl_FragCoord.xy, depth).a, 0.0), FOG_POWER);
    vec3 light = CORE_LIGHT * fadeOut(0.3, 1.4, radii) + GLOW_LIGHT * glow;
    fragColor = vec4(light * glowGain() * brightness * seen * inFrontOfScene(depth) * opacity, 0.0);
}
