// A beam that turns about the middle, over contour lines.
uniform vec3 beam_color = vec3(0.05, 1.0, 0.35);
uniform float period_s = 6.0;    // 0.5 to 60
uniform float trail = 0.35;      // 0.01 to 1
uniform float contour_m = 50.0;  // 1 to 1000

vec3 effect(Scene scene) {
    if (scene.sky)
        return scene.color;
    float bearing = atan(scene.position.x, scene.position.y) / TAU;
    float behind = fract(scene.time / period_s - bearing);
    float glow = max(1.0 - behind / trail, 0.0);

    float level = scene.position.z / contour_m;
    float line = 1.0 - min(abs(fract(level) - 0.5) / (1.2 * fwidth(level) + 1e-6), 1.0);
    return scene.color * 0.6 + beam_color * (0.3 * glow * glow + line * (0.2 + glow));
}
