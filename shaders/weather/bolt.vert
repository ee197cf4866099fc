// A bolt's segments, as glowing quads. vertexPosition is a quad's corner, and w the segment.
#include "weather/strike.glsl"

uniform sampler2D bolts;

noperspective out vec2 sprite;  // pixels along and across the segment
flat out vec4 channel;          // its length and the core's radius in pixels, brightness and depth

const float GLOW = 7.0;  // in radii of the core

void main() {
    gl_Position = CULLED_VERTEX;
    Strike strike = strikeNow();
    if (strike.brightness <= 0.0)
        return;
    int first = 2 * (int(strike.luck.x * float(SHAPES)) * SEGMENTS + int(vertexPosition.w));
    vec2 turn = vec2(cos(TAU * strike.luck.y), sin(TAU * strike.luck.y));
    vec4 ends[2];
    float strength;
    for (int i = 0; i < 2; i++) {
        vec4 end = tableTexel(bolts, first + i);
        ends[i] = clipPosition(strike.foot + vec3(mat2(turn, -turn.y, turn.x) * end.xy, end.z) * strike.size);
        strength = end.w;
        channel.w = dot(strike.foot + vec3(0.0, 0.0, end.z * strike.size.z), viewForward());
    }
    if (min(ends[0].w, ends[1].w) <= 0.0)
        return;
    float radius = clamp(0.004 * strike.size.x / pixelSize(channel.w), 0.8, 2.5 * logicalScreenSize.y / 720.0) * (0.45 + 0.55 * strength);
    vec2 along = clipToPixel(ends[1]) - clipToPixel(ends[0]) + vec2(0.0, 1e-3);
    channel.xyz = vec3(length(along), radius, strength * mix(strike.brightness, sqrt(strike.brightness), strength));
    along /= channel.x;
    sprite = (2.0 * vertexPosition.xy - 1.0) * GLOW * radius + vec2(vertexPosition.x * channel.x, 0.0);
    gl_Position = offsetByPixels(ends[0], sprite.x * along + sprite.y * vec2(-along.y, along.x));
}
