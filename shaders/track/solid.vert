// A mesh's longest side is 1. The details are laid out as for model/model.vert.
#include "track/pose.glsl"

in vec4 vertexPosition;
in vec4 instance;

uniform sampler2D details;

out vec3 position, normal;
out vec4 baseColor;
flat out vec4 color;
flat out float tolerance;  // It may lie this far behind the scene.
#ifdef UV_CHANNELS
out vec2 uvs[UV_CHANNELS];
#endif
#ifdef MATERIAL_TEXELS
uniform sampler2D materialTable;
flat out vec4 materialTexels[MATERIAL_TEXELS];
#endif

vec4 detail(int texel) { return tableTexel(details, DETAIL_TEXELS * gl_VertexID + texel); }

void main() {
    Pose pose = loadPose(int(instance.x));
#if BUILT_IN
    mat3 axes = pose.axes;
    pose.shown *= step(SOLID_FROM_PIXELS, pose.truePixels);
#else
    mat3 axes = pose.axes * bodyAxes(vec3(feature_turn, 0.0, 0.0));
#endif
    vec3 local = axes * vertexPosition.xyz;
    position = pose.point + pose.size * vec3(local.xy, local.z * uprightScale / pose.metre);
    vec4 first = detail(0);
    normal = axes * first.xyz;
    baseColor = detail(1);
#ifdef UV_CHANNELS
    for (int i = 0; i < UV_CHANNELS; i++) {
        vec4 pair = detail(2 + i / 2);
        uvs[i] = i % 2 == 0 ? pair.xy : pair.zw;
    }
#endif
#ifdef MATERIAL_TEXELS
    for (int i = 0; i < MATERIAL_TEXELS; i++)
        materialTexels[i] = tableTexel(materialTable, (int(first.w) >> 3) * MATERIAL_TEXELS + i);
#endif
    color = colorOf(pose.spot);
    color.a *= pose.shown;
    tolerance = depthTolerance(pose.point, position, feature_slack_m * heightToScene.x);
    gl_Position = pose.shown > 0.0 ? clipPosition(position) : CULLED_VERTEX;
#ifdef MAP_VIEW
    // Higher faces hide lower ones, and all stay behind the 2D map's other passes.
    gl_Position.z = pose.shown > 0.0 ? 0.75 - 0.15 * local.z : gl_Position.z;
    position.z = local.z * pose.size;
#endif
}
