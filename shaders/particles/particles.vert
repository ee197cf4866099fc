// This shader places and colours one particle of an emitter (see effects/particles/passes.py).
#define FEATURES_UNSHARED
#include "particles/emitter.glsl"
#include "lib/eye_weather.glsl"

in vec4 vertexPosition;  // x is the corner, and w the particle's place in its batch.
// It holds the emitter, the batch's first particle, and the step between the particles drawn.
in vec4 instance;

uniform sampler2D rampTexture;

out vec2 sprite;
flat out vec4 tint;
flat out vec4 particle;  // It holds the depth, the softness, the glow, and the age from 0 to 1.
flat out vec3 seed;
flat out vec3 sun;

// These are chosen for the look.
const float EXPOSURE_S = 0.025;
const float NEAREST_RADII = 0.3, CLEAR_RADII = 1.2;  // A particle fades as it nears the eye.
const float DOT_BELOW_PX = 3.0;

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

// Returns the pixels that a particle moves during the exposure.
vec2 motionBlur(Motion motion, vec4 head) {
    vec4 tail = clipPosition(motion.position - toScene(motion.velocity_m_s) * EXPOSURE_S);
    return clipToPixel(head) - clipToPixel(tail);
}

// Returns the corner's offset in radii. A spark trails, and a flame leans with its motion.
vec2 cornerOffset(Motion motion, vec4 head, float radius_px) {
#if defined(SPARK)
    const float LONGEST_TRAIL_RADII = 12.0;
    vec2 trail = motionBlur(motion, head), along = normalize(trail + vec2(0.0, 1e-4));
    float stretch = 1.0 + min(0.5 * length(trail) / radius_px, LONGEST_TRAIL_RADII);
#elif defined(FLAME)
    const float LEAN = 0.6;
    vec2 moving = normalize(motionBlur(motion, head) + vec2(0.0, 1e-4));
    vec2 along = normalize(LEAN * moving + vec2(0.0, 1.0));
    float stretch = 1.5;
#else
    vec2 along = vec2(0.0, 1.0);
    float stretch = 1.0;
#endif
    return sprite.x * vec2(along.y, -along.x) + sprite.y * stretch * along;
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
    float older = streamRecedes() ? drawn - 1.0 - rank : rank;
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
    if (isPerspective() && depth < NEAREST_RADII * radius)
        return;
    tint = colorAt(age);
    tint.rgb *= mix(particleDaylight(), 1.0, feature_glow);
    tint.a *= isPerspective() ? smoothstep(NEAREST_RADII, CLEAR_RADII, depth / radius) : 1.0;
    particle = vec4(biasedDepth(motion.position, radius), radius + 2.0 * pixel, feature_glow, age);
    seed = vec3(place.zx + launch.yz, launch.w);
    sun = toScreenAxes(toSun);

    vec4 head = clipPosition(motion.position);
    sprite = spriteCorner(int(vertexPosition.x));
#ifdef POINTS
    gl_Position = head;
    // Drivers snap a point to whole pixels, so its own coordinates would make it flicker.
    seed = vec3(clipToPixel(head), radius_px) * pixelRatio;
    gl_PointSize = ceil(2.0 * seed.z);
    tint.rgb = blendAtop(fogInFrontOf(seed.xy, particle.x), vec4(tint.rgb, 1.0 - feature_glow)).rgb;
#else
    gl_Position = offsetByPixels(head, radius_px * cornerOffset(motion, head, radius_px));
#endif
#if defined(SMOKE) || defined(FLAME)
    // If it is too small to show its shape, it is drawn as a dot.
    sun.z = radius_px < DOT_BELOW_PX ? 2.0 : sun.z;
#endif
}
