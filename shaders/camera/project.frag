// This pass projects the camera's picture onto what it sees in the middle of its sweep.
#include "camera/sight.glsl"
#include "lib/srgb.glsl"
#include "lib/output.glsl"

uniform sampler2D projected;

void main() {
    vec3 point = surfacePoint(), place = inPicture(point, 0.0);
    vec4 texel = texture(projected, 0.5 + vec2(0.5, -0.5) * clamp(place.xy, -1.0, 1.0));
    bool seen = isCovered(point, place) && inSight(surfaceAt(point), 0.0);
    fragColor = seen ? premultipliedToLinear(texel) * opacity : vec4(0.0);
}
