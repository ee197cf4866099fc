// Where a pixel's ray meets a feature's level surface.
#include "lib/pixel.glsl"

uniform float layerNumber;
flat in vec4 anchor;  // from the eye, at the water's level; w is the feature's index

float depthOfLevel(Ray ray) { return (anchor.z - ray.start.z) / min(ray.step.z, -1e-7); }
