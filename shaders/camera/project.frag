// This pass projects the camera's picture onto what it sees in the middle of its sweep.
#include "camera/sight.glsl"
#include "lib/srgb.glsl"
#include "lib/output.glsl"

uniform sampler2D projected;

#ifdef VIDEO
#include "lib/time.glsl"

uniform vec4 videoLayout;  // It holds the columns, the rows, the frames and the frames a second.

vec4 pictureAt(vec2 uv) {
    float frame = floor(cycle(videoLayout.w / videoLayout.z) * videoLayout.z + 0.001);
    frame = min(frame, videoLayout.z - 1.0);
    float row = floor((frame + 0.5) / videoLayout.x);
    vec2 margin = 0.5 * videoLayout.xy / vec2(textureSize(projected, 0));
    vec2 place = vec2(frame - row * videoLayout.x, row) + clamp(uv, margin, 1.0 - margin);
    return textureLod(projected, place / videoLayout.xy, 0.0);
}
#else
vec4 pictureAt(vec2 uv) { return texture(projected, uv); }
#endif

void main() {
    vec3 point = surfacePoint(), place = inPicture(point, 0.0);
    vec4 texel = pictureAt(0.5 + vec2(0.5, -0.5) * clamp(place.xy, -1.0, 1.0));
    bool seen = isCovered(point, place) && inSight(surfaceAt(point), 0.0);
    fragColor = seen ? premultipliedToLinear(texel) * opacity : vec4(0.0);
#ifdef VIDEO
    fragColor = behindVolumes(fragColor);
#endif
}
