// This part of model.frag draws a hologram. All numbers here are chosen for the look.

vec4 hologram(vec3 facing, vec3 toEye, float line) {
    const float ALPHA = 0.16;
    const float BODY_GLOW = 0.05, RIM_GLOW = 0.22, LINE_GLOW = 0.3;
    const float AFTERGLOW = 0.25, AFTERGLOW_DECAY = 9.0;
    const float STRIPE_DEPTH = 0.15, STRIPE_RADIANS_PER_ROW = 1.6;
    const float SCAN_THICKNESS = 0.015, SCAN_PX = 1.5;
    float behindScan = fract(cycle(1.0 / feature_scan_s) - 0.98 * height);
    float rim = 1.0 - abs(dot(facing, toEye));
    float glow = BODY_GLOW + RIM_GLOW * rim * rim + LINE_GLOW * line;
    glow += AFTERGLOW * exp(-AFTERGLOW_DECAY * behindScan);
    glow *= 1.0 - STRIPE_DEPTH + STRIPE_DEPTH * sin(STRIPE_RADIANS_PER_ROW * gl_FragCoord.y);
    // A level face would flash as a whole, so the scan line skips it.
    float perPixel = fwidth(height);
    float scan = 1.0 - smoothstep(0.0, SCAN_THICKNESS + SCAN_PX * perPixel, behindScan);
    vec3 scanLight = mix(feature_line_color.rgb, vec3(1.0), 0.5) * scan * step(1e-6, perPixel);
    return vec4(feature_line_color.rgb * glow + scanLight, ALPHA);
}
