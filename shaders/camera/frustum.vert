// This shader places a quad for each edge of the frustum, and one for the camera's dot.
#define FEATURES_UNSHARED
#include "camera/lens.glsl"
#include "lib/particle.glsl"

in vec4 vertexPosition;  // xy is the quad's corner, and w the edge.
in vec4 instance;

noperspective out vec2 sprite;
out float lineDepth;
flat out vec4 lineColor;
flat out float isDot;

const int DOT = 8;  // It follows the four edges from the eye and the four around the picture.
const float DOT_RADIUS_PX = 4.5, LINE_HALF_WIDTH_PX = 1.3, SMALLEST_FRUSTUM_PX = 4.0;
const float DOT_BIAS = 0.4, DOT_BIAS_PX = 6.0, LINE_BIAS_PX = 3.0;  // They keep both off walls.
const float LOOKS_THROUGH = 0.3;  // A view from this close is the camera's own.

vec3 corner(int index) {
    bool isRight = (index & 3) == 1 || (index & 3) == 2;
    vec2 side = vec2(isRight ? 1.0 : -1.0, (index & 2) == 0 ? -1.0 : 1.0);
    vec3 point = lensAxes() * vec3(side * feature_half_size, 1.0) * feature_frustum_m;
    return toScene(turned(point, feature_pan > 0.0 ? sweptNow() : 0.0));
}

void main() {
    gl_Position = CULLED_VERTEX;
    loadFeature(int(instance.x));
    int edge = int(vertexPosition.w);
    vec3 eye = cameraFromEye();
    float depth = dot(eye, viewForward()), size = distance(eye, corner(0));
    sprite = 2.0 * vertexPosition.xy - 1.0;
    isDot = float(edge == DOT);
    lineColor = feature_color;
    if (isPerspective() && length(eye) < LOOKS_THROUGH)
        return;
    if (edge == DOT) {
        lineDepth = depth - DOT_BIAS - DOT_BIAS_PX * pixelSize(depth);
        if (depth > 0.0 || !isPerspective())
            gl_Position = offsetByPixels(clipPosition(eye), DOT_RADIUS_PX * sprite);
    } else if (size > SMALLEST_FRUSTUM_PX * pixelSize(length(eye))) {
        vec3 from = edge < 4 ? eye : corner(edge), to = corner(edge < 4 ? edge : edge + 1);
        vec3 position = mix(from, to, vertexPosition.y);
        vec3 across = normalize(cross(to - from, isPerspective() ? position : viewForward()));
        lineDepth = dot(position, viewForward());
        float pixel = pixelSize(abs(lineDepth));
        gl_Position = clipPosition(position + across * sprite.x * LINE_HALF_WIDTH_PX * pixel);
        lineDepth -= LINE_BIAS_PX * pixel;
    }
}
