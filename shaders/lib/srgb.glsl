vec3 toLinear(vec3 encoded) {
    return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
}

vec3 toSrgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    vec3 curve = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(light * 12.92, curve, step(0.0031308, light));
}

// Both premultiplied.
vec4 pictureToLinear(vec4 texel) { return vec4(toLinear(texel.rgb / max(texel.a, 0.004)), 1.0) * texel.a; }
