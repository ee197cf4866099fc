// Passes write linear light, premultiplied by alpha.

uniform float opacity;
out vec4 fragColor;

#ifdef MAP_VIEW
vec4 behindAir(vec4 color) { return color; }
#else
uniform sampler2D airTexture;

// For surfaces. They are laid over the fog, so each puts back the fog that it covers.
vec4 behindAir(vec4 color) {
    vec4 air = texelFetch(airTexture, ivec2(gl_FragCoord.xy), 0);
    return vec4(color.rgb * (1.0 - air.a) + air.rgb * color.a, color.a);
}
#endif
