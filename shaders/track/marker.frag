// This pass draws a marker's outline, with a pale rim and a dark casing.
#include "lib/pixel.glsl"
#include "lib/output.glsl"

uniform sampler2D outlineTexture;
uniform float hiddenOpacity;

in vec2 place;
flat in vec4 color;
flat in vec3 look;

void main() {
    const float CASING_OPACITY = 0.8, CASING_PIXELS = 1.2, PALENESS = 0.22, RIM_PALENESS = 0.5;
    vec2 inTile = 0.5 + 0.5 * place / OUTLINE_REACH;
    float outside = texture(outlineTexture, vec2((look.x + inTile.x) / OUTLINES, inTile.y)).x;
    float perPixel = max(length(vec2(dFdx(outside), dFdy(outside))), 0.8 / (look.y * pixelRatio));
    float inside = 0.5 - outside / perPixel;
    float core = clamp(inside, 0.0, 1.0);
    float casing = CASING_OPACITY * clamp(inside + CASING_PIXELS * pixelRatio, 0.0, 1.0);
    // One side is paler, as if the marker had a ridge.
    float pale = PALENESS * clamp(0.5 - place.x * look.y, 0.0, 1.0);
    pale += RIM_PALENESS * clamp(2.0 - inside / pixelRatio, 0.0, 1.0) * step(16.0, look.y);
    vec4 mark = mix(vec4(0.0, 0.0, 0.0, casing), vec4(mix(color.rgb, vec3(1.0), pale), 1.0), core);
    fragColor = mark * (color.a * opacity * max(inFrontOfScene(look.z), hiddenOpacity));
}
