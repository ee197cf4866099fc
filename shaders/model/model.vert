// A mesh's positions are about its own middle, so they stay exact wherever it stands.
#if defined(TEXTURED) || defined(WIRED)
#define sceneDepthTexture hostDepthTexture
#endif
#include "lib/view.glsl"
#include "lib/features.glsl"

in vec4 vertexPosition;  // w, plus the instance's x, is the feature
in vec4 instance;

uniform sampler2D details;  // three texels a vertex: normal and edges, uv, colour

out vec3 position, normal, fromEdges, local;
out vec2 uv;
out vec4 baseColor;
out float height;

void main() {
    loadFeature(int(vertexPosition.w + instance.x));
    mat3 frame = mat3(feature_axis_x, feature_axis_y, feature_axis_z);
    vec3 offset = frame * vertexPosition.xyz;
    position = placeFromEye(feature_anchor, feature_start) + vec3(offset.xy, offset.z * heightToScene.x);
    height = (feature_start.z + offset.z - feature_heights_m.x) / max(feature_heights_m.y - feature_heights_m.x, 1e-6);
    local = offset;
    vec4 first = tableTexel(details, 3 * gl_VertexID);
    normal = frame * first.xyz;
    uv = tableTexel(details, 3 * gl_VertexID + 1).xy;
    baseColor = tableTexel(details, 3 * gl_VertexID + 2) * vec4(feature_color.rgb, 1.0);
    // Each part is 0 along the edge across from its corner, unless that edge is not drawn.
    bvec3 drawn = notEqual(ivec3(int(first.w)) & ivec3(1, 2, 4), ivec3(0));
    fromEdges = mix(vec3(1.0), vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2))), drawn);
    gl_Position = clipPosition(position);
}
