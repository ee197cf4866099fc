// Passes write linear light, premultiplied by alpha.

uniform float opacity;
out vec4 fragColor;

#ifdef MAP_VIEW
vec4 behindAir(vec4 color) { return color; }
vec4 throughAir(vec4 color) { return color; }
#else
uniform sampler2D airTexture;
uniform sampler2D coarseAirTexture;

// Moving passes are laid over the still ones, so each puts back what should be in front of it.
vec4 under(vec4 front, vec4 color) { return vec4(color.rgb * (1.0 - front.a) + front.rgb * color.a, color.a); }

// For surfaces: behind the fog and the marks on the ground.
vec4 behindAir(vec4 color) { return under(texelFetch(airTexture, ivec2(gl_FragCoord.xy), 0), color); }

// For light cast on those marks: behind the fog alone.
vec4 throughAir(vec4 color) { return under(texelFetch(coarseAirTexture, ivec2(gl_FragCoord.xy) >> 1, 0), color); }
#endif
