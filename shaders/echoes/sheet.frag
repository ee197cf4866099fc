// This paints a sheet of gates, and rules it at round ranges or heights.
// A section is drawn twice: its echoes as a solid, and then its veil and its rules.
#include "lib/opaque_output.glsl"

uniform sampler2D sheet;
uniform vec2 rules;  // These are the numbers of the rules at the sheet's two ends.
in vec2 sheetUv;
in float depth;

const float RULE_OPACITY = 0.45, SWEEP_OPACITY = 0.92;
const float OWN_DEPTH = 0.998;  // A veil must not be hidden by its own solid part.

void main() {
    vec4 texel = textureLod(sheet, sheetUv, 0.0);
    vec3 color = toLinear(texel.rgb);
#ifdef IS_OPAQUE
    if (texel.a < 1.0)
        discard;
    writeOpaque(color, depth);
#else
    float rule = mix(rules.x, rules.y, sheetUv.x);
    float pixels = abs(fract(rule + 0.5) - 0.5) / (length(vec2(dFdx(rule), dFdy(rule))) + 1e-9);
    float line = RULE_OPACITY * clamp(pixelRatio - pixels, 0.0, 1.0);
#ifdef IS_VEIL
    float alpha = texel.a < 1.0 ? texel.a : 0.0;
#else
    float alpha = SWEEP_OPACITY * texel.a;
    line *= float(texel.a > 0.0);
#endif
    vec4 painted = mix(vec4(color, 1.0) * alpha, vec4(1.0), line);
    painted = blendAtop(volumesInFrontOf(gl_FragCoord.xy, depth), painted);
    fragColor = painted * (opacity * inFrontOfScene(OWN_DEPTH * depth));
#endif
}
