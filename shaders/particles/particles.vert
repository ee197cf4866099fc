// This shader places and colours one particle of an emitter (see effects/particles/passes.py).
#define FEATURES_UNSHARED
#include "particles/emitter.glsl"
#include "lib/eye_weather.glsl"
#include "lib/fade.glsl"
#include "lib/light.glsl"

in vec4 vertexPosition;  // x is the corner, and w the particle's place in its batch.
// It holds the emitter, the batch's first particle, and the step between the particles drawn.
in vec4 instance;

#ifdef RAMP
uniform sampler2D rampTexture;
#endif

out vec2 sprite;
flat out vec4 tint;
flat out vec3 particle;  // It holds the depth, the softness and the glow.
flat out vec3 seed;
#ifndef POINTS
out float aboveFloor;  // It fades a sprite in, from 0 where the sprite meets the ground to 1.
#endif

#include "particles/looks.glsl"

vec4 colorAt(float age) {
#ifdef RAMP
    float stops = float(textureSize(rampTexture, 0).x);
    return textureLod(rampTexture, vec2((0.5 + age * (stops - 1.0)) / stops, 0.5), 0.0);
#else
    // As QGIS's ramps do, it blends the colours as they look.
    const vec3 GAMMA = vec3(2.2);
    vec3 first = pow(feature_color.rgb, 1.0 / GAMMA);
    vec3 last = pow(feature_end_color.rgb, 1.0 / GAMMA);
    return vec4(pow(mix(first, last, age), GAMMA), mix(feature_color.a, feature_end_color.a, age));
#endif
}

void main() {
    gl_Position = CULLED_VERTEX;
    loadFeature(int(instance.x));
    float stride = instance.z, drawn = feature_slots / stride, rank = instance.y + vertexPosition.w;
    if (rank >= drawn)
        return;

    // They are drawn in order of age, starting with whichever end of the stream is further away.
    float groups = feature_used / feature_together, period_s = groups * feature_interval_s;
    float groupsBorn = floor(lifeAt(period_s, 0.0).age * groups) + 1.0;
    float newest = floor(groupsBorn * feature_together / stride - 0.5 / stride);
#ifdef FLAME
    float older = drawn - 1.0 - rank;  // Young flames are the hottest, and shine through old ones.
#else
    float older = streamRecedes() ? drawn - 1.0 - rank : rank;
#endif
    float index = stride * floor(mod(newest - older + 0.5, drawn));
    Life life = lifeAt(period_s, -floor((index + 0.5) / feature_together) / groups);
    int stream = 4 * int(feature_seed + 65536.0 * feature_together);
    ivec3 key = ivec3(int(index), int(life.number), stream);
    vec4 launch = random4(key);
    float age_s = life.age * period_s;
    float age = age_s / mix(feature_life_s.x, feature_life_s.y, launch.x);
    if (age >= 1.0 || index >= feature_used || !wasEmitting(age_s))
        return;

    vec4 place = random4(key + ivec3(0, 0, 1));
    Motion motion = motionAt(age_s, age, launch, place);
    float depth = dot(motion.position, viewForward()), pixel = pixelSize(depth);
    float unitsPerMetre = sqrt(abs(determinant(mat2(feature_from_metres))));
    // A negative size is in pixels, and any other in metres.
    float size_px = feature_size < 0.0 ? -feature_size : feature_size * unitsPerMetre / pixel;
    float width_px = mix(feature_scales.x, feature_scales.y, age) * size_px;
    float radius_px = 0.5 * max(width_px, LEAST_PIXELS), radius = radius_px * pixel;
    vec4 color = colorAt(age);
    color.a *= nearEyeFade(depth, radius);
    if (color.a <= 0.0)
        return;
    particle = vec3(biasedDepth(motion.position, radius), radius + 2.0 * pixel, feature_glow);
    sprite = spriteCorner(int(vertexPosition.x));
    vec2 offset = dress(Particle(motion, age, radius, radius_px, color, launch, place));

    vec4 head = clipPosition(motion.position);
#ifdef POINTS
    gl_Position = head;
    // Drivers snap a point to whole pixels, so its own coordinates would make it flicker.
    seed = vec3(clipToPixel(head), radius_px) * pixelRatio;
    gl_PointSize = ceil(2.0 * seed.z);
    tint.rgb = blendAtop(fogInFrontOf(seed.xy, particle.x), vec4(tint.rgb, 1.0 - feature_glow)).rgb;
#else
    gl_Position = offsetByPixels(head, radius_px * offset);
    // Seen from low down, the ground cuts through a sprite within very little depth.
    float above = max(motion.travel.z + max(feature_height_m, 0.0) * uprightScale, 0.0);
    aboveFloor = 2.2 * (above / radius + offset.y) + 3.5 * abs(viewForward().z) + 0.05;
#endif
}
