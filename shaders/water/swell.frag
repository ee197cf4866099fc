// This pass finds the displaced water that each pixel shows, and writes swellTexture.
flat in vec4 anchor;
in vec4 resting;
out vec4 swell;

void main() {
    if (resting.w <= 0.0)
        discard;
    swell = vec4(resting.xyz, anchor.z);
}
