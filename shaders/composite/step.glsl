// This file describes the stair step of an edge. The backdrop's alpha keeps it for what moves.

struct Step {
    ivec2 across;  // The neighbour on the edge's other side lies this way,
    float share;   // and would cover this share of the pixel, which is at most a half.
};

const float STEP_LEVELS = 63.0;  // Of eight bits, six hold the share and two the direction.

float packedStep(Step edge) {
    float way = float(edge.across.y != 0) * 2.0 + float(edge.across.x + edge.across.y < 0);
    return (4.0 * round(2.0 * edge.share * STEP_LEVELS) + way) / 255.0;
}

Step unpackedStep(float alpha) {
    int bits = int(255.0 * alpha + 0.5);
    ivec2 axis = (bits & 2) == 0 ? ivec2(1, 0) : ivec2(0, 1);
    return Step((bits & 1) == 0 ? axis : -axis, 0.5 * float(bits >> 2) / STEP_LEVELS);
}
