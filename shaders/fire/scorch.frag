// This pass chars the ground under the flames of a point or a line, which have no burnt area.
#include "fire/char.glsl"

flat in vec4 start;
flat in vec3 along;
flat in vec4 anchors;

const float HEIGHT_WEIGHT = 0.3;  // The drawn ground may lie above or below the true one.

void main() {
    fragColor = vec4(0.0);
    float depth = sceneDepth();
    vec3 ground = pointAt(screenPixel(), depth), point = ground - start.xyz;
    point -= along * clamp(dot(point.xy, along.xy) / dot(along.xy, along.xy), 0.0, 1.0);
    float away = length(point * vec3(1.0, 1.0, HEIGHT_WEIGHT)) / start.w;
    if (away < 1.0 && !onWater()) {
        float grain = surfaceDetailNoise(anchors.xy, ground.xy - anchors.zw, depth);
        float burnt = fadeOut(0.4, 1.0, away + 0.7 * (grain - 0.5) * (1.0 - away * away));
        fragColor = charAt(ground, grain, grain, fadeOut(0.15, 0.7, away)) * burnt;
    }
}
