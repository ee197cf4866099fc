// This file moves a vertex by a glTF clip, which effects/model/clips.py packs.
#include "lib/table.glsl"
#include "lib/time.glsl"

// The first texel has the clip's length in seconds, and its numbers of poses, joints and texels of
// weights. Then come the poses' times, the poses, and the morph targets.
uniform sampler2D clipTable;

struct Pose {
    int before, after;  // These are the first texels of the two poses around the time.
    float share;
    int weights;  // A pose's weights start this far into it.
    int morphs;
};

Pose poseAt(float speed, float start_s) {
    const float AHEAD = 1e-6;  // At the very time of a step, the new value holds.
    vec4 header = tableTexel(clipTable, 0);
    int poses = int(header.y), weights = 3 * int(header.z), texels = weights + int(header.w);
    float time_s = header.x * fract(cycle(speed / header.x) + start_s / header.x + AHEAD);
    int low = 0, high = poses - 1;
    while (high - low > 1) {
        int middle = (low + high) >> 1;
        bool hasPassed = tableTexel(clipTable, 1 + middle).x <= time_s;
        low = hasPassed ? middle : low;
        high = hasPassed ? high : middle;
    }
    vec2 span = tableTexel(clipTable, 1 + low).xy;  // its start and its length
    int before = 1 + poses + low * texels;
    float share = clamp((time_s - span.x) / span.y, 0.0, 1.0);
    return Pose(before, before + texels, share, weights, 1 + poses + poses * texels);
}

vec4 posed(Pose pose, int texel) {
    vec4 before = tableTexel(clipTable, pose.before + texel);
    return mix(before, tableTexel(clipTable, pose.after + texel), pose.share);
}

mat3x4 jointRows(Pose pose, int joint) {
    return mat3x4(posed(pose, 3 * joint), posed(pose, 3 * joint + 1), posed(pose, 3 * joint + 2));
}

void morph(Pose pose, int row, int targets, inout vec3 position, inout vec3 normal) {
    int first = pose.morphs + 2 * row;
    int firstWeights = pose.weights + (int(tableTexel(clipTable, first).w) >> 2);
    for (int four = 0; 4 * four < targets; four++) {
        vec4 weights = posed(pose, firstWeights + four);
        for (int i = 0; i < min(targets - 4 * four, 4) && weights != vec4(0.0); i++) {
            int target = first + 2 * (4 * four + i);
            position += weights[i] * tableTexel(clipTable, target).xyz;
            normal += weights[i] * tableTexel(clipTable, target + 1).xyz;
        }
    }
}

// Gives the position and the normal of a vertex whose rig starts at this texel; see Mesh.rig.
void animate(Pose pose, sampler2D table, int rig, out vec3 position, out vec3 normal) {
    vec4 first = tableTexel(table, rig), second = tableTexel(table, rig + 1);
    position = first.xyz;
    normal = second.xyz;
    if (second.w > 0.0)
        morph(pose, int(first.w), int(second.w), position, normal);
    mat3x4 rows = mat3x4(0.0);
    for (int set = 0; set < JOINT_SETS; set++) {
        ivec4 joints = ivec4(tableTexel(table, rig + 2 + 2 * set));
        vec4 weights = tableTexel(table, rig + 3 + 2 * set);
        for (int i = 0; i < 4; i++) {
            if (weights[i] != 0.0)
                rows += weights[i] * jointRows(pose, joints[i]);
        }
    }
    position = vec4(position, 1.0) * rows;
    // The cofactors turn a normal as the inverse transpose does.
    mat3 linear = mat3(rows);
    normal = normal * mat3(
        cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
}
