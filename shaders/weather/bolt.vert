// Each segment of a bolt is a quad. vertexPosition is the quad's corner, and its w the segment.
#include "weather/strike.glsl"

uniform sampler2D bolts;

noperspective out vec2 sprite;  // These are pixels along and across the segment.
// These are its length and its core's radius in pixels, its brightness and its depth.
flat out vec4 channel;

const float GLOW_RADII = 7.0;
const float RADIUS_PER_HEIGHT = 0.004;
const float THINNEST_PX = 0.8;
const float THICKEST_PX = 2.5, AT_SCREEN_ROWS = 720.0;

void main() {
    gl_Position = CULLED_VERTEX;
    Strike strike = strikeNow();
    if (strike.brightness <= 0.0)
        return;
    int first = 2 * (int(strike.random.x * float(SHAPES)) * SEGMENTS + int(vertexPosition.w));
    vec2 turn = vec2(cos(TAU * strike.random.y), sin(TAU * strike.random.y));
    vec4 ends[2];
    float strength;
    for (int i = 0; i < 2; i++) {
        vec4 end = tableTexel(bolts, first + i);
        vec3 offset = vec3(mat2(turn, -turn.y, turn.x) * end.xy, end.z) * strike.size;
        ends[i] = clipPosition(strike.foot + offset);
        strength = end.w;
        channel.w = dot(strike.foot + vec3(0.0, 0.0, end.z * strike.size.z), viewForward());
    }
    if (min(ends[0].w, ends[1].w) <= 0.0)
        return;
    // Side branches have less strength, so they are thinner and fade sooner.
    float radius = RADIUS_PER_HEIGHT * strike.size.x / pixelSize(channel.w);
    radius = clamp(radius, THINNEST_PX, THICKEST_PX * logicalScreenSize.y / AT_SCREEN_ROWS);
    radius *= 0.45 + 0.55 * strength;
    float brightness = strength * mix(strike.brightness, sqrt(strike.brightness), strength);
    vec2 along = clipToPixel(ends[1]) - clipToPixel(ends[0]) + vec2(0.0, 1e-3);
    channel.xyz = vec3(length(along), radius, brightness);
    along /= channel.x;
    sprite = (2.0 * vertexPosition.xy - 1.0) * GLOW_RADII * radius
        + vec2(vertexPosition.x * channel.x, 0.0);
    gl_Position = offsetByPixels(ends[0], sprite.x * along + sprite.y * vec2(-along.y, along.x));
}
