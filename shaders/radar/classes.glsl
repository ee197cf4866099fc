// This file gives the colours of coverage that is coloured by classes.
#include "radar/site.glsl"

#ifdef CLASSES
const vec4 classes[] = vec4[](CLASSES);  // Each is a colour and its upper limit.

// Returns a value's colour. It passes from class to class over `width`, starting `shift` early.
vec3 classColor(float value, float width, float shift) {
    vec3 color = classes[0].rgb;
    for (int i = 1; i < classes.length(); i++) {
        float past = clamp(shift + (value - classes[i - 1].w) / width, 0.0, 1.0);
        color = mix(color, classes[i].rgb, past);
    }
    return color;
}
#endif

// Returns a number that passes 1 to 5 where the probability of detection passes each class's limit.
float detectionClass(float slant) {
    vec4 radii = feature_faint_radii;
    vec4 steps = (radii - slant) / max(radii - vec4(radii.yzw, feature_sure_radius), 1e-6);
    float beyond = min(2.0 - slant / radii.x, 1.0);
    float within = max(1.0 - slant / feature_sure_radius, 0.0);
    return beyond + dot(clamp(steps, 0.0, 1.0), vec4(1.0)) + within;
}
