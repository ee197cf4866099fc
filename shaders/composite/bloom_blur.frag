// This pass blurs one level of the bloom. On the way back up, it adds the wider levels.

uniform sampler2D SOURCE;
#ifdef WIDER
uniform sampler2D WIDER;
#endif

in vec2 screenUv;
out vec4 fragColor;

// Four bilinear reads, this many texels out along the diagonals, make a tent.
vec4 blurred(sampler2D source, float texels) {
    vec2 corner = texels / vec2(textureSize(source, 0)), turned = vec2(-corner.x, corner.y);
    return 0.25 * (
        textureLod(source, screenUv + corner, 0.0) + textureLod(source, screenUv - corner, 0.0)
        + textureLod(source, screenUv + turned, 0.0) + textureLod(source, screenUv - turned, 0.0));
}

void main() {
#ifdef WIDER
    fragColor = OWN_SHARE * blurred(SOURCE, 0.6) + WIDER_SHARE * blurred(WIDER, 0.6);
#else
    fragColor = blurred(SOURCE, 1.0);
#endif
}
