// This file works out when, where and how an emitter's particles are born, and how they move.
#include "lib/particle.glsl"
#include "lib/features.glsl"

uniform sampler2D spots;  // It holds the points from which each emitter's particles start.

vec3 toScene(vec3 metres) {
    return vec3(mat2(feature_from_metres) * metres.xy, metres.z * uprightScale);
}

// Returns one of the emitter's points or, on a line, a place between two.
vec3 emissionPoint(float share) {
    bool joined = feature_spots.z > 0.0 && feature_spots.y > 1.0;
    float place = share * (feature_spots.y - float(joined));
    int index = int(feature_spots.x) + int(place);
    vec3 point = tableTexel(spots, index).xyz;
    point = joined ? mix(point, tableTexel(spots, index + 1).xyz, fract(place)) : point;
    return positionFromEye(feature_anchor, point);
}

// Returns a direction that is spread evenly over the cap of a sphere around z.
vec3 withinCone(float cosine, vec2 random) {
    float up = mix(1.0, cosine, random.x);
    return vec3(sqrt(max(1.0 - up * up, 0.0)) * vec2(cos(TAU * random.y), sin(TAU * random.y)), up);
}

// Returns metres from the emission point, spread evenly over the emitter's box, ball or disc.
vec3 withinShape(vec3 direction, vec3 random) {
    vec3 inBox = (random - 0.5) * feature_box_m;
    vec3 inBall = direction * pow(random.x, 1.0 / 3.0) * 0.5 * feature_box_m.x;
    vec2 outward = vec2(cos(TAU * random.y), sin(TAU * random.y));
    vec3 inDisc = vec3(sqrt(random.x) * 0.5 * feature_box_m.x * outward, 0.0);
    return feature_emitter == BOX ? inBox : feature_emitter == SPHERE ? inBall : inDisc;
}

// Returns whether the emitter was running this many seconds ago.
bool wasEmitting(float ago_s) {
    if (feature_duration_s < 0.0)
        return true;
    float slack_s = 0.5 * min(feature_interval_s, feature_duration_s);  // A burst is on the edge.
    float since_s = feature_loop_s > 0.0
        ? fract(cycle(1.0 / feature_loop_s) - (ago_s - slack_s) / feature_loop_s) * feature_loop_s
        : clock.x + clock.y - ago_s + slack_s;
    return since_s >= 0.0 && since_s < feature_duration_s;
}

// Returns the acceleration by wind and gravity.
vec3 steadyForce() { return vec3(feature_wind_m_s * feature_drag_per_s, -feature_gravity_m_s2); }

// Returns whether a typical particle moves away from the eye.
bool streamRecedes() {
    vec2 moved = dragDisplacement(feature_drag_per_s, 0.5 * feature_life_s.y);
    vec3 travel = toScene(feature_axis * feature_speed_m_s.x * moved.x + steadyForce() * moved.y);
    float height_m = tableTexel(spots, int(feature_spots.x)).z;
    vec3 origin = vec3(anchorFromEye(feature_anchor), heightFromEye(height_m));
    return dot(travel, isPerspective() ? origin + 0.5 * travel : viewForward()) > 0.0;
}

struct Motion {
    vec3 position;
    vec3 velocity_m_s;
    vec3 travel;  // It is the way from its emission point, in scene units.
    vec3 stray;   // It is the way from the middle of the stream.
};

// `launch` and `place` are random. The gusts and eddies are chosen for the look.
Motion motionAt(float age_s, float age, vec4 launch, vec4 place) {
    const float REPEAT_S = 64.0;
    const vec3 EDDY_TURNS = vec3(10.0, 20.0, 30.0);
    vec3 direction = withinCone(feature_emitter == SPHERE ? -1.0 : feature_cone_cosine, launch.yz);
    mat3 frame = mat3(feature_right, cross(feature_axis, feature_right), feature_axis);
    vec3 thrown = frame * direction * mix(feature_speed_m_s.x, feature_speed_m_s.y, launch.w);
    // Particles that are born together share a gust and an eddy.
    float born = TAU * (cycle(1.0 / REPEAT_S) - age_s / REPEAT_S);
    vec3 force = steadyForce();
    force.xy *= 1.0 + feature_gustiness * max(0.6 * sin(8.0 * born) + 0.4 * sin(20.0 * born), 0.0);
    vec3 eddy = 0.7 * wander(born * EDDY_TURNS + feature_seed);
    eddy += 0.6 * wander(TAU * place.zyx + 2.0 * age);
    vec2 moved = dragDisplacement(feature_drag_per_s, age_s);
    vec3 metres = frame * withinShape(direction, place.xyz) + thrown * moved.x + force * moved.y;
    metres += eddy * feature_turbulence_m_s * age_s;
    vec3 velocity_m_s = thrown * exp(-feature_drag_per_s * age_s) + force * moved.x;
    float onward_m_s = feature_emitter == SPHERE ? 0.0 : dot(thrown, feature_axis);
    vec3 middle = feature_axis * onward_m_s * moved.x + force * moved.y, travel = toScene(metres);
    return Motion(emissionPoint(place.w) + travel, velocity_m_s, travel, toScene(metres - middle));
}
