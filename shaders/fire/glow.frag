// A piece of front as a line of light. Neighbouring pieces add up to one even line.
#include "lib/pixel.glsl"
#include "lib/features.glsl"
#include "lib/fade.glsl"
#include "lib/output.glsl"

flat in vec3 start, along;

const vec3 FIRELIGHT = vec3(1.0, 0.27, 0.035);

void main() {
    fragColor = vec4(0.0);
    float flame = feature_flame_m * feature_units_per_metre;
    vec3 point = (pointAt(screenPixel(), sceneDepth()) - start) / flame, line = along / flame;
    float length_ = length(line), ahead = dot(point, line) / length_;
    float fromPiece = length(point - line * clamp(ahead / length_, 0.0, 1.0));
    if (fromPiece < GLOW_FLAMES) {
        float aside = max(dot(point, point) - ahead * ahead, 0.0) + 0.3;
        vec2 ends = vec2(ahead, ahead - length_);
        ends *= inversesqrt(ends * ends + aside);
        vec3 surface = texelFetch(sceneColorTexture, screenPixel(), 0).rgb;
        float strength = 0.3 * (ends.x - ends.y) * inversesqrt(aside) * fadeOut(0.0, GLOW_FLAMES, fromPiece);
        fragColor = vec4(FIRELIGHT * (0.12 + surface.g * surface.g) * strength * feature_glow * opacity, 0.0);
    }
}
