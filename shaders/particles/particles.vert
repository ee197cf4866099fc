// One particle of an emitter, from effects/particles/passes.py.
#define FEATURES_UNSHARED
#include "lib/particle.glsl"
#include "lib/features.glsl"
#include "lib/eye_weather.glsl"
#include "lib/fade.glsl"

in vec4 vertexPosition;  // x is the corner, and w the particle's place in its batch
in vec4 instance;        // the emitter, the batch's first particle, and the step between those drawn

uniform sampler2D spots;
uniform sampler2D rampTexture;

out vec2 sprite;
flat out vec4 tint;
flat out vec4 particle;  // its depth, its softness, its glow and its age from 0 to 1
flat out vec3 seed;
flat out vec3 sun;

const float EXPOSURE_S = 0.025;

vec3 toScene(vec3 metres) { return vec3(mat2(feature_from_metres) * metres.xy, metres.z * heightToScene.x); }

vec3 spotAt(float share) {
    bool joined = feature_spots.z > 0.0 && feature_spots.y > 1.0;
    float place = share * (feature_spots.y - float(joined));
    int index = int(feature_spots.x) + int(place);
    vec3 spot = tableTexel(spots, index).xyz;
    spot = joined ? mix(spot, tableTexel(spots, index + 1).xyz, fract(place)) : spot;
    return positionFromEye(feature_anchor, spot);
}

// Evenly over the cap of a sphere around z.
vec3 withinCone(float cosine, vec2 luck) {
    float up = mix(1.0, cosine, luck.x);
    return vec3(sqrt(max(1.0 - up * up, 0.0)) * vec2(cos(TAU * luck.y), sin(TAU * luck.y)), up);
}

// Whether the emitter was running this many seconds ago.
bool emitted(float ago_s) {
    if (feature_duration_s < 0.0)
        return true;
    float slack_s = 0.5 * min(feature_interval_s, feature_duration_s);  // a burst is right on the edge
    float since_s = feature_loop_s > 0.0
        ? fract(cycle(1.0 / feature_loop_s) - (ago_s - slack_s) / feature_loop_s) * feature_loop_s
        : clock.x + clock.y - ago_s + slack_s;
    return since_s >= 0.0 && since_s < feature_duration_s;
}

void main() {
    gl_Position = CULLED_VERTEX;
    loadFeature(int(instance.x));
    float step_ = instance.z, drawn = feature_slots / step_, rank = instance.y + vertexPosition.w;
    if (rank >= drawn)
        return;

    // They are drawn in order of age, starting with whichever end of the stream is further away.
    vec3 force = vec3(feature_wind_m_s * feature_drag_per_s, -feature_gravity_m_s2);
    vec2 half_ = dragDisplacement(feature_drag_per_s, 0.5 * feature_life_s.y);
    vec3 usual = feature_axis * feature_speed_m_s.x * half_.x + force * half_.y;
    vec3 origin = vec3(anchorFromEye(feature_anchor), heightFromEye(tableTexel(spots, int(feature_spots.x)).z));
    bool recedes = dot(toScene(usual), isPerspective() ? origin + 0.5 * toScene(usual) : viewForward()) > 0.0;
    float groups = feature_used / feature_together, period_s = groups * feature_interval_s;
    float newest = floor((floor(lifeAt(period_s, 0.0).age * groups) + 1.0) * feature_together / step_ - 0.5 / step_);
    float index = step_ * floor(mod(newest - (recedes ? drawn - 1.0 - rank : rank) + 0.5, drawn));
    Life life = lifeAt(period_s, -floor((index + 0.5) / feature_together) / groups);
    ivec3 key = ivec3(int(index), int(life.number), 4 * int(feature_seed + 65536.0 * feature_together));
    vec4 luck = random4(key);
    float age_s = life.age * period_s, age = age_s / mix(feature_life_s.x, feature_life_s.y, luck.x);
    if (age >= 1.0 || index >= feature_used || !emitted(age_s))
        return;

    vec4 where = random4(key + ivec3(0, 0, 1));
    vec3 direction = withinCone(feature_emitter == SPHERE ? -1.0 : feature_cone_cosine, luck.yz);
    vec3 start = feature_emitter == BOX ? (where.xyz - 0.5) * feature_box_m
        : feature_emitter == SPHERE ? direction * pow(where.x, 1.0 / 3.0) * 0.5 * feature_box_m.x
        : vec3(sqrt(where.x) * 0.5 * feature_box_m.x * vec2(cos(TAU * where.y), sin(TAU * where.y)), 0.0);
    mat3 frame = mat3(feature_right, cross(feature_axis, feature_right), feature_axis);
    vec3 thrown = frame * direction * mix(feature_speed_m_s.x, feature_speed_m_s.y, luck.w);
    // Those born together share a gust and an eddy.
    float born = TAU * (cycle(1.0 / 64.0) - age_s / 64.0);
    force.xy *= 1.0 + feature_gustiness * max(0.6 * sin(8.0 * born) + 0.4 * sin(20.0 * born), 0.0);
    vec3 eddy = 0.7 * wander(born * vec3(10.0, 20.0, 30.0) + feature_seed) + 0.6 * wander(TAU * where.zyx + 2.0 * age);
    vec2 moved = dragDisplacement(feature_drag_per_s, age_s);
    vec3 position = spotAt(where.w) + toScene(frame * start + thrown * moved.x + force * moved.y + eddy * feature_turbulence_m_s * age_s);

    float depth = dot(position, viewForward()), pixel = pixelSize(depth);
    float unitsPerMetre = sqrt(abs(determinant(mat2(feature_from_metres))));
    float width = mix(feature_scales.x, feature_scales.y, age) * (feature_size < 0.0 ? -feature_size : feature_size * unitsPerMetre / pixel);
    float radius_px = 0.5 * max(width, LEAST_PIXELS), radius = radius_px * pixel;
    if (isPerspective() && depth < 0.3 * radius)
        return;
#ifdef RAMP
    float stops = float(textureSize(rampTexture, 0).x);
    tint = textureLod(rampTexture, vec2((0.5 + age * (stops - 1.0)) / stops, 0.5), 0.0);
#else
    // As QGIS's ramps do, it blends the colours as they look.
    tint = vec4(pow(mix(pow(feature_color.rgb, vec3(1.0 / 2.2)), pow(feature_end_color.rgb, vec3(1.0 / 2.2)), age), vec3(2.2)), mix(feature_color.a, feature_end_color.a, age));
#endif
    tint.rgb *= mix(1.0 - 0.8 * weatherAtEye().gloom, 1.0, feature_glow);
    tint.a *= isPerspective() ? smoothstep(0.3, 1.2, depth / radius) : 1.0;
    particle = vec4(biasedDepth(position, radius), radius + 2.0 * pixel, feature_glow, age);
    seed = vec3(where.zx + luck.yz, luck.w);
    sun = toScreenAxes(toSun);

    vec4 head = clipPosition(position);
    sprite = spriteCorner(int(vertexPosition.x));
#if defined(SPARK) || defined(FLAME)
    vec3 velocity = thrown * exp(-feature_drag_per_s * age_s) + force * moved.x;
    vec2 trail = clipToPixel(head) - clipToPixel(clipPosition(position - toScene(velocity) * EXPOSURE_S));
#endif
#if defined(SPARK)
    vec2 along = normalize(trail + vec2(0.0, 1e-4));
    float stretch = 1.0 + min(0.5 * length(trail) / radius_px, 12.0);
#elif defined(FLAME)
    vec2 along = normalize(0.6 * normalize(trail + vec2(0.0, 1e-4)) + vec2(0.0, 1.0));
    float stretch = 1.5;
#else
    vec2 along = vec2(0.0, 1.0);
    float stretch = 1.0;
#endif
    gl_Position = offsetByPixels(head, radius_px * (sprite.x * vec2(along.y, -along.x) + sprite.y * stretch * along));
#ifdef POINTS
    gl_Position = head;
    // Drivers snap a point to whole pixels, so its own coordinates would make it flicker.
    seed = vec3(clipToPixel(head), radius_px) * pixelRatio;
    gl_PointSize = ceil(2.0 * seed.z);
    tint.rgb = blendAtop(fogInFrontOf(seed.xy, particle.x), vec4(tint.rgb, 1.0 - feature_glow)).rgb;
#endif
#if defined(SMOKE) || defined(FLAME)
    // Too small to show its shape, it is drawn as a dot.
    sun.z = radius_px < 3.0 ? 2.0 : sun.z;
#endif
}
