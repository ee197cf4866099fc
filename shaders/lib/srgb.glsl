// This file converts between sRGB and linear light. Its polynomials fit the curved part of the
// sRGB transfer function to a tenth of one level in 255, at a third of the cost of pow().
vec3 toLinear(vec3 encoded) {
    vec3 inner = 0.560367 + encoded * (0.526518 - 0.116794 * encoded);
    vec3 curve = 0.001046 + encoded * (0.028405 + encoded * inner);
    return mix(encoded * (1.0 / 12.92), curve, greaterThan(encoded, vec3(0.04045)));
}

vec3 toSrgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    vec3 root = sqrt(light);
    vec3 curve = 0.298085 * sqrt(root) + 0.833781 * root - 0.055327 * light - 0.076899;
    return mix(light * 12.92, curve, greaterThan(light, vec3(0.0031308)));
}

// The texel and the result are both premultiplied by alpha.
vec4 premultipliedToLinear(vec4 texel) {
    return vec4(toLinear(texel.rgb / max(texel.a, 0.004)), 1.0) * texel.a;
}
