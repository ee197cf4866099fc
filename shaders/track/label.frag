// This pass writes a label's rank, or its text.
#ifdef CLAIMS
flat in float rank;
out vec4 claim;

void main() { claim = vec4(rank); }
#else
#include "lib/output.glsl"

uniform sampler2D labelTexture;

in vec2 texel;
flat in float strength;

void main() {
    vec4 text = texture(labelTexture, texel / vec2(textureSize(labelTexture, 0)));
    fragColor = vec4(text.rgb * text.rgb, text.a) * (strength * opacity);
}
#endif
