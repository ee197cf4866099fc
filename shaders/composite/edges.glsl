// This file finds the stair step of an edge: an outline's from the depths, and a crease's from the
// brightness of PICTURE. The pixel is then mixed with its neighbour across the edge, as much as the
// true line would have covered it.
#include "composite/step.glsl"

float storedDepthAt(vec2 pixel) {
    return texelFetch(sceneDepthTexture, ivec2(clamp(pixel, vec2(0.0), screenSize - 1.0)), 0).r;
}

float outlineDepth;  // This stored depth lies between the two sides of an outline, or else is 0.

void findOutline(vec2 at) {
    const float ONE_SIDED = 6.0, LEAST_GAP = 0.01;
    float here = storedDepthAt(at);
    vec4 gaps = vec4(
        storedDepthAt(at + vec2(1.0, 0.0)), storedDepthAt(at - vec2(1.0, 0.0)),
        storedDepthAt(at + vec2(0.0, 1.0)), storedDepthAt(at - vec2(0.0, 1.0))) - here;
    vec2 pair = abs(gaps.x + gaps.y) > abs(gaps.z + gaps.w) ? gaps.xy : gaps.zw;
    pair = abs(pair.x) > abs(pair.y) ? pair : pair.yx;
    bool isOutline = abs(pair.x) > max(ONE_SIDED * abs(pair.y), LEAST_GAP * abs(1.0 - here));
    outlineDepth = isOutline ? here + 0.5 * pair.x : 0.0;
}

// Between pixels, this is their mean. At an outline, the near side is 1 and the far side 0.
float brightnessAt(vec2 pixel) {
    const vec3 WEIGHTS = vec3(0.3, 0.5, 0.2);
    if (outlineDepth != 0.0) {
        vec2 depths = vec2(storedDepthAt(floor(pixel)), storedDepthAt(ceil(pixel)));
        return dot(step(depths, vec2(outlineDepth)), vec2(0.5));
    }
    return dot(textureLod(PICTURE, (pixel + 0.5) / screenSize, 0.0).rgb, WEIGHTS);
}

// Walks along the border between two rows or columns until it ends. Returns the distance, and the
// change of brightness there.
vec2 endOfStep(vec2 border, vec2 along, float level, float contrast) {
    const int MOST_STEPS = 10;
    const float GROWTH = 1.25, END_SHARE = 0.25;
    float reached = 0.0, change = 0.0;
    for (int i = 0; i < MOST_STEPS && abs(change) < END_SHARE * contrast; i++) {
        reached = floor(reached * GROWTH) + 1.0;
        change = brightnessAt(border + along * reached) - level;
    }
    return vec2(reached - 0.5, change);
}

Step stepAt(ivec2 pixel) {
    const float LEAST_CONTRAST = 0.02;
    vec2 at = vec2(pixel);
    findOutline(at);
    float here = brightnessAt(at);
    vec4 changes = vec4(
        brightnessAt(at + vec2(1.0, 0.0)), brightnessAt(at - vec2(1.0, 0.0)),
        brightnessAt(at + vec2(0.0, 1.0)), brightnessAt(at - vec2(0.0, 1.0))) - here;
    // The diagonals show which way the edge runs at a corner.
    float rising = brightnessAt(at + 1.0) - brightnessAt(at - 1.0);
    float falling = brightnessAt(at + vec2(-1.0, 1.0)) - brightnessAt(at + vec2(1.0, -1.0));
    float acrossRows = abs(changes.z) + abs(changes.w) + abs(rising + falling);
    bool isLevel = acrossRows >= abs(changes.x) + abs(changes.y) + abs(rising - falling);
    vec2 pair = isLevel ? changes.zw : changes.xy, axis = isLevel ? vec2(0, 1) : vec2(1, 0);
    bool isAhead = abs(pair.x) >= abs(pair.y);
    float change = isAhead ? pair.x : pair.y;
    vec2 across = isAhead ? axis : -axis;
    if (abs(change) < LEAST_CONTRAST)
        return Step(ivec2(0), 0.0);

    vec2 border = at + 0.5 * across;
    float level = here + 0.5 * change;
    vec2 first = endOfStep(border, axis.yx, level, abs(change));
    vec2 second = endOfStep(border, -axis.yx, level, abs(change));
    vec2 nearer = first.x < second.x ? first : second;
    // The line cuts this pixel only if the neighbour's colour takes over at the nearer end.
    float share = nearer.y * change > 0.0 ? 0.5 - nearer.x / (first.x + second.x) : 0.0;
    const float DIAGONAL_SHARE = 0.25;  // An edge at 45 degrees has steps of one pixel.
    return Step(ivec2(across), first.x + second.x < 1.5 ? DIAGONAL_SHARE : share);
}
