// The edges of the frustum, and a dot for the camera. vertexPosition is a quad's corner, and w the edge.
#define FEATURES_UNSHARED
#include "camera/lens.glsl"
#include "lib/particle.glsl"

in vec4 vertexPosition;
in vec4 instance;

noperspective out vec2 sprite;
out float lineDepth;
flat out vec4 lineColor;
flat out float isDot;

vec3 corner(int index) {
    vec2 side = vec2((index & 3) == 1 || (index & 3) == 2 ? 1.0 : -1.0, (index & 2) == 0 ? -1.0 : 1.0);
    return toScene(turned(lensAxes() * vec3(side * feature_half_size, 1.0) * feature_frustum_m, feature_pan > 0.0 ? sweptNow() : 0.0));
}

void main() {
    gl_Position = CULLED_VERTEX;
    loadFeature(int(instance.x));
    int edge = int(vertexPosition.w);
    vec3 eye = cameraFromEye();
    float depth = dot(eye, viewForward()), size = distance(eye, corner(0));
    sprite = 2.0 * vertexPosition.xy - 1.0;
    isDot = float(edge == 8);
    lineColor = feature_color;
    if (isPerspective() && length(eye) < 0.3)
        return;  // the view looks through it
    if (edge == 8) {
        lineDepth = depth - 0.4 - 6.0 * pixelSize(depth);
        gl_Position = depth > 0.0 || !isPerspective() ? offsetByPixels(clipPosition(eye), 4.5 * sprite) : CULLED_VERTEX;
    } else if (size > 4.0 * pixelSize(length(eye))) {
        vec3 from = edge < 4 ? eye : corner(edge), to = corner(edge < 4 ? edge : edge + 1);
        vec3 position = mix(from, to, vertexPosition.y), across = normalize(cross(to - from, isPerspective() ? position : viewForward()));
        lineDepth = dot(position, viewForward());
        gl_Position = clipPosition(position + across * sprite.x * 1.3 * pixelSize(abs(lineDepth)));
        lineDepth -= 3.0 * pixelSize(abs(lineDepth));
    }
}
