// With CLAIMS, a label claims its place on the screen. Without, it is drawn if it has won that.
#include "track/pose.glsl"
#include "lib/pixel.glsl"

in vec4 vertexPosition;  // x and y are a quad's corner, from -1 to 1, and w is the stretch.

uniform float layerNumber;
#ifdef CLAIMS
flat out float rank;
#else
uniform sampler2D labelClaimTexture;
out vec2 texel;
flat out float strength;

// Returns whether a label of higher rank has claimed a part of this box.
bool isOutranked(vec2 middle, vec2 size, float own) {
    const int ACROSS = 5;
    vec2 scale = vec2(textureSize(labelClaimTexture, 0)) / screenSize;
    float best = 0.0;
    for (int i = 0; i < 2 * ACROSS; i++) {
        vec2 share = vec2(float(i / 2) / float(ACROSS - 1), 0.2 + 0.6 * float(i % 2)) - 0.5;
        ivec2 claim = ivec2(max((middle + share * size) * scale, 0.0));
        best = max(best, targetTexel(labelClaimTexture, claim).r);
    }
    return best > own;
}
#endif

void main() {
    const float MOVING_M_S = 0.5, MOST_LIFT_PIXELS = 90.0;
    // A higher layer outranks a lower one, and then what moves outranks what stands.
    const float STRETCH_RANKS = 131072.0, LAYER_RANKS = 2.0 * STRETCH_RANKS;
    Pose pose = loadPose(int(vertexPosition.w));
    float own = 1.0 + mod(vertexPosition.w, STRETCH_RANKS) + LAYER_RANKS * mod(layerNumber, 60.0)
        + STRETCH_RANKS * step(MOVING_M_S, pose.spot.values.w);
    vec4 clip = clipPosition(pose.point);
    vec2 foot = screenSize * (0.5 + 0.5 * clip.xy / max(clip.w, 1e-6));
    vec2 size = feature_label.zw / LABEL_TEXELS * pixelRatio;
    float lift = min(0.42 * pose.size / pose.pixel + 1.0, MOST_LIFT_PIXELS) * pixelRatio;
    // Whole pixels keep the text sharp.
    vec2 middle = floor(foot + vec2(-0.5 * size.x, lift) + 0.5) + 0.5 * size;
    bool isShown = pose.shown > 0.0 && clip.w > 0.0 && all(lessThan(abs(clip.xy), clip.ww));
#ifndef MAP_VIEW
    ivec2 pixel = ivec2(clamp(foot, vec2(0.0), screenSize - 1.0));
    isShown = isShown && hidingDepth(pose) <= sceneDepthAt(pixel);
#endif
#ifdef CLAIMS
    rank = own;
#else
    isShown = isShown && !isOutranked(middle, size, own);
    texel = feature_label.xy + feature_label.zw * (0.5 + vec2(0.5, -0.5) * vertexPosition.xy);
    strength = pose.shown * feature_color.a;
#endif
    vec2 corner = (middle + 0.5 * size * vertexPosition.xy) / screenSize;
    gl_Position = isShown ? vec4(2.0 * corner - 1.0, 0.0, 1.0) : CULLED_VERTEX;
}
