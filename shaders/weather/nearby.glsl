// This file tells a vertex shader whether any ground is close to the eye.
#include "lib/pixel.glsl"

// Returns the depth of the scene at a share of the picture's width and height.
float depthAtShare(vec2 share) {
    return sceneDepthAt(clamp(ivec2(share * screenSize), ivec2(0), ivec2(screenSize) - 1));
}

// Returns the least depth along the picture's lower edge and across its middle.
float nearestDepth() {
    float nearest = SKY_DEPTH;
    for (int i = 0; i < 10; i++)
        nearest = min(nearest, depthAtShare(vec2(0.25 * float(i % 5), 0.5 * float(i / 5))));
    return nearest;
}
