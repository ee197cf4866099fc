// This pass lights the ground from a piece of front. Neighbouring pieces add up to one even line.
#include "lib/pixel.glsl"
#include "lib/features.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

flat in vec3 start, along;

const vec3 FIRELIGHT = vec3(1.0, 0.27, 0.035);
// These are chosen for the look. The softening keeps the light finite on the line itself.
const float STRENGTH = 0.3, SOFTENING = 0.3, LEAST_ALBEDO = 0.12;

void main() {
    fragColor = vec4(0.0);
    float flame = feature_flame_m * feature_units_per_metre;
    vec3 point = (pointAt(screenPixel(), sceneDepth()) - start) / flame, line = along / flame;
    float length_ = length(line), ahead = dot(point, line) / length_;
    float fromPiece = length(point - line * clamp(ahead / length_, 0.0, 1.0));
    if (fromPiece < GLOW_FLAMES) {
        // This integrates the inverse-square and cosine laws along the piece.
        float asideSquared = max(dot(point, point) - ahead * ahead, 0.0) + SOFTENING;
        vec2 ends = vec2(ahead, ahead - length_);
        ends *= inversesqrt(ends * ends + asideSquared);
        float strength = STRENGTH * (ends.x - ends.y) * inversesqrt(asideSquared);
        strength *= fadeOut(0.0, GLOW_FLAMES, fromPiece);
        vec3 surface = texelFetch(sceneColorTexture, screenPixel(), 0).rgb;
        float albedo = LEAST_ALBEDO + surface.g * surface.g;
        fragColor = vec4(FIRELIGHT * albedo * strength * feature_glow * opacity, 0.0);
    }
}
