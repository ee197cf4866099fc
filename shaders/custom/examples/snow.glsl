// Snow on all that is level enough and high enough.
uniform vec3 snow_color = vec3(0.9, 0.93, 1.0);
uniform float snow_line_m = 0.0;    // -500 to 9000
uniform float steepest_deg = 45.0;  // 0 to 90

vec3 effect(Scene scene) {
    if (scene.sky || scene.water)
        return scene.color;
    float patches = noise(scene.position.xy / 40.0) - 0.5;
    float level = smoothstep(-0.15, 0.15, scene.normal.z - cos(radians(steepest_deg)) + 0.3 * patches);
    float high = smoothstep(-120.0, -40.0, scene.position.z - snow_line_m + 80.0 * patches);
    float light = 0.45 + 0.55 * max(dot(scene.normal, toSun), 0.0);
    return mix(scene.color, snow_color * light, level * high);
}
