// This pass draws a splash as two spreading rings, or as droplets that fly up and fall back.
#include "lib/fade.glsl"
#include "lib/output.glsl"

in vec2 sprite;
flat in vec4 splashColor;
flat in vec3 splash;

float rings(float age, float blur) {
    const float WIDTH = 0.04, INNER = 0.6, ALPHA = 0.5;
    vec2 apart = abs(length(sprite) - sqrt(age) * vec2(0.95, INNER));
    vec2 lines = fadeOut(vec2(0.0), vec2(WIDTH + blur), apart) * WIDTH / (WIDTH + 0.3 * blur);
    return (lines.x + INNER * lines.y) * ALPHA * (1.0 - age);
}

float spray(float age, float blur) {
    const int DROPLETS = 5;
    const float RADIUS = 0.05, ALPHA = 0.45, TRAIL = 0.3;
    float shape = 0.0;
    for (int i = 0; i < DROPLETS; i++) {
        float random = fract(splash.y * 97.0 + 0.618 * float(i));
        float outward = 0.4 * float(i - DROPLETS / 2) + 0.3 * (random - 0.5);
        vec2 droplet = vec2(outward * age, (1.5 + 3.0 * random) * age * (1.0 - 0.85 * age) - 0.5);
        // Each trails toward the point of impact.
        vec2 trail = TRAIL * (vec2(0.0, -0.5) - droplet), offset = sprite - 0.9 * droplet;
        offset -= trail * clamp(dot(offset, trail) / (dot(trail, trail) + 1e-6), 0.0, 1.0);
        shape += fadeOut(0.0, RADIUS + blur, length(offset));
    }
    return min(shape, 1.0) * ALPHA * (1.0 - age * age);
}

void main() {
    float blur = 0.5 * length(fwidth(sprite));
    float shape = splash.z > 0.0 ? rings(splash.x, blur) : spray(splash.x, blur);
    fragColor = splashColor * shape * opacity;
}
