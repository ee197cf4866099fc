// This pass adds one light to the firelight that falls on each surface.
#include "lib/pixel.glsl"

uniform float firelightStep;
uniform float opacity;
flat in vec4 light;
flat in vec4 channels;
out vec4 fragColor;

const float GAIN = 0.1;
const float SOFTENING = 0.025;  // It keeps the light finite among the flames, in squared reaches.
const float WRAP = 0.2;  // Flames are large, so they light a little beyond a surface's horizon.

// Returns a step along the surface, to whichever side does not cross an edge.
vec3 tangent(ivec2 pixel, float depth, ivec2 step_) {
    ivec2 after = min(pixel + step_, ivec2(screenSize) - 1), before = max(pixel - step_, 0);
    float ahead = sceneDepthAt(after), behind = sceneDepthAt(before);
    bool useAhead = after != pixel && (before == pixel || abs(ahead - depth) < abs(behind - depth));
    vec3 along = pointAt(useAhead ? after : before, useAhead ? ahead : behind);
    return (along - pointAt(pixel, depth)) * (useAhead ? 1.0 : -1.0);
}

void main() {
    fragColor = vec4(0.0);
    ivec2 pixel = min(ivec2(gl_FragCoord.xy * firelightStep), ivec2(screenSize) - 1);
    float depth = sceneDepthAt(pixel);
    vec3 toLight = (light.xyz - pointAt(pixel, depth)) / light.w;
    float squared = dot(toLight, toLight);
    if (squared < 1.0) {
        vec3 normal = cross(tangent(pixel, depth, ivec2(4, 0)), tangent(pixel, depth, ivec2(0, 4)));
        normal *= inversesqrt(dot(normal, normal) + 1e-30);
        // Close by, QGIS's terrain is stepped. So all but walls count as nearly level.
        normal = normalize(normal + vec3(0.0, 0.0, 1e-6 + 4.0 * smoothstep(0.1, 0.4, normal.z)));
        float facing = dot(normal, toLight) * inversesqrt(squared + 1e-6);
        float window = (1.0 - squared) * (1.0 - squared);
        float falloff = GAIN / (squared + SOFTENING);
        fragColor = channels * max(facing + WRAP, 0.0) * falloff * window * opacity;
    }
}
