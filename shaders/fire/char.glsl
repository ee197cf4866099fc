// This file colours burnt ground. All numbers here are chosen for the look.
#include "lib/ground.glsl"
#include "lib/fade.glsl"
#include "lib/light.glsl"
#include "lib/output.glsl"

// `grain` and `ashen` are noise about 0.5. With `heat`, from 0 to 1, ever more embers glow.
vec4 charAt(vec3 ground, float grain, float ashen, float heat) {
    const vec3 CHAR_COLOR = vec3(0.02, 0.015, 0.011), ASH_COLOR = vec3(0.1, 0.086, 0.072);
    const vec3 EMBER_COLOR = vec3(0.8, 0.085, 0.004), HOT_EMBER_COLOR = vec3(1.0, 0.4, 0.02);
    const float CHAR_ALPHA = 0.96;
    vec3 color = mix(CHAR_COLOR, ASH_COLOR, smoothstep(0.45, 0.85, ashen));
    color *= sceneBrightness() * groundLight(ground);
    float ember = grain - 0.74 + (0.14 + 0.06 * darkness) * heat;
    color += heat * mix(0.4, 1.0, darkness) * (EMBER_COLOR * smoothstep(0.0, 0.12, ember)
        + HOT_EMBER_COLOR * smoothstep(0.1, 0.25, ember));
    // Black ground behind blue haze would look like a lake, so its haze is greyer.
    vec3 haze = inHaze(vec4(0.0, 0.0, 0.0, 1.0), ground).rgb;
    color = color * hazePassed(ground) + mix(haze, haze.ggg, vec3(0.8, 0.0, 0.8));
    return vec4(color, 1.0) * CHAR_ALPHA * opacity;
}
