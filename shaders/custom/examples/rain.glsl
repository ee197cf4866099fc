// Streaks across the screen, over a darker scene.
uniform float amount = 0.4;  // 0 to 1
uniform float speed = 2.0;   // 0 to 10
uniform bool darken = true;

vec3 effect(Scene scene) {
    float streaks = 0.0;
    for (int sheet = 1; sheet <= 3; sheet++) {
        vec2 place = scene.screen * float(sheet);
        place.x += 0.04 * scene.wind.x * place.y;
        place.y += speed * mod(scene.time, 64.0);
        streaks += smoothstep(0.9 - 0.15 * amount, 1.0, noise(place * vec2(90.0, 3.0) + float(sheet)));
    }
    return scene.color * (darken ? 0.65 : 1.0) + vec3(0.5, 0.55, 0.6) * streaks * amount;
}
