// This pass shows what the effects know of the surface at each pixel, in place of the picture.
#include "lib/ground.glsl"
#include "lib/srgb.glsl"
#include "lib/time.glsl"

uniform vec4 centre;    // It is split into two parts, as sceneOrigin is.
uniform vec4 toMetres;  // This matrix turns map offsets into metres east and north.
uniform float ring_m;
out vec4 fragColor;

vec3 hue(float turn) { return 0.5 + 0.5 * cos(TAU * (turn - vec3(0.0, 0.33, 0.67))); }

float onLine(float steps) {
    return max(1.0 - abs(fract(steps + 0.5) - 0.5) / (fwidth(steps) + 1e-6), 0.0);
}

void main() {
    float depth = sceneDepth();
    vec2 offset = pointAt(screenPixel(), depth).xy - anchorFromEye(centre.xy) - centre.zw;
    vec2 offset_m = mat2(toMetres) * offset;
    float metresPerUnit = sqrt(abs(determinant(mat2(toMetres))));
    vec3 color = vec3(0.0);
#if defined(DEPTH)
    color = vec3(1.0 / (1.0 + depth * metresPerUnit / (10.0 * ring_m)));
#elif defined(NORMALS)
    color = 0.5 + 0.5 * groundNormal(depth, metresPerUnit);
#elif defined(RANGE)
    float rings = length(offset_m) / ring_m;
    color = mix(hue(rings / 10.0), vec3(1.0), onLine(rings));
#elif defined(BEARING)
    float turn = atan(offset_m.x, offset_m.y) / TAU;
    color = mix(hue(turn), vec3(1.0), onLine(12.0 * abs(turn)));
#endif
    fragColor = vec4(depth < SKY_DEPTH ? toLinear(color) : vec3(0.0), 1.0);
}
