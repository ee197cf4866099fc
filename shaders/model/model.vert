// A mesh's positions are about its own middle, so they stay exact wherever it stands.
#if defined(SOLID) && !defined(SEE_THROUGH)
#define sceneDepthTexture hostDepthTexture
#endif
#include "lib/view.glsl"
#include "model/columns.glsl"

// Without INDEXED, it is a position, and w plus the instance's x is the feature.
// With it, x is a corner in `details`, y is a line's other end, and z is the side of that line.
in vec4 vertexPosition;
in vec4 instance;

// Each corner has DETAIL_TEXELS texels: its normal, with the edges plus 8 times the material; its
// colour; two pairs of texture coordinates to a texel; from RIG_TEXEL, if a clip moves it, its
// rig; and with INDEXED, its position.
uniform sampler2D details;
uniform vec2 layerHeights;  // These are the lowest and the highest, in metres.

out vec3 position, normal, fromEdges, local;
out vec4 baseColor;
out float height;
#ifdef UV_CHANNELS
out vec2 uvs[UV_CHANNELS];
#endif
#ifdef MATERIAL_TEXELS
uniform sampler2D materialTable;
flat out vec4 materialTexels[MATERIAL_TEXELS];
#endif

vec4 detail(int corner, int texel) { return tableTexel(details, DETAIL_TEXELS * corner + texel); }

#ifdef RIG_TEXEL
#include "model/animation.glsl"
#endif

// Gives a corner's position and normal in the mesh.
void readCorner(int corner, out vec3 place, out vec3 facing) {
#if defined(RIG_TEXEL)
    Pose pose = poseAt(feature_clip.x, feature_clip.y);
    animate(pose, details, DETAIL_TEXELS * corner + RIG_TEXEL, place, facing);
#elif defined(INDEXED)
    place = detail(corner, DETAIL_TEXELS - 1).xyz;
    facing = detail(corner, 0).xyz;
#else
    place = vertexPosition.xyz;
    facing = detail(corner, 0).xyz;
#endif
}

vec3 fromEye(vec3 offset) {
    // Exaggeration moves the model's lowest point, and leaves its shape as it is.
    float above_m = feature_start.z + offset.z - feature_heights_m.x;
    vec3 base = positionFromEye(feature_anchor, vec3(feature_start.xy, feature_heights_m.x));
    return base + vec3(offset.xy, above_m * uprightScale);
}

void main() {
    loadFeature(int(vertexPosition.w + instance.x));
    shareColumns();
    mat3 frame = mat3(feature_axis_x, feature_axis_y, feature_axis_z);
#ifdef SEE_THROUGH
    int firstCorner = int(instance.y);
#else
    int firstCorner = 0;
#endif
#ifdef INDEXED
    int corner = firstCorner + int(vertexPosition.x);
#else
    int corner = gl_VertexID;
#endif
    vec3 place, facing;
    readCorner(corner, place, facing);
    local = frame * place;
    normal = frame * facing;
    position = fromEye(local);
    float height_m = feature_start.z + local.z;
    height = (height_m - feature_heights_m.x)
        / max(feature_heights_m.y - feature_heights_m.x, 1e-6);

    vec4 first = detail(corner, 0);
    baseColor = detail(corner, 1);
#ifdef UV_CHANNELS
    for (int i = 0; i < UV_CHANNELS; i++) {
        vec4 pair = detail(corner, 2 + i / 2);
        uvs[i] = i % 2 == 0 ? pair.xy : pair.zw;
    }
#endif
#ifdef MATERIAL_TEXELS
    for (int i = 0; i < MATERIAL_TEXELS; i++)
        materialTexels[i] = tableTexel(materialTable, (int(first.w) >> 3) * MATERIAL_TEXELS + i);
#endif
    // Each part is 0 along the edge across from its corner, unless that edge is not drawn.
    bvec3 drawn = notEqual(ivec3(int(first.w)) & ivec3(1, 2, 4), ivec3(0));
    fromEdges = mix(vec3(1.0), vec3(equal(ivec3(corner % 3), ivec3(0, 1, 2))), drawn);

    gl_Position = clipPosition(position);
    float widthPixels = max(feature_line_px * pixelRatio, 1.0);
#if CORNERS == 1
    gl_PointSize = widthPixels;
#elif CORNERS == 2
    readCorner(firstCorner + int(vertexPosition.y), place, facing);
    vec4 other = clipPosition(fromEye(frame * place));
    // This form of the line's direction on the screen also holds if one end is behind the eye.
    vec2 along = (other.xy * gl_Position.w - gl_Position.xy * other.w) * screenSize;
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-20);
    gl_Position.xy += across * vertexPosition.z * widthPixels / screenSize * gl_Position.w;
#endif
#ifdef MAP_VIEW
    // Higher faces hide lower ones, and all stay behind the 2D map's other passes.
    const float LOWEST_Z = 0.99, HIGHEST_Z = 0.51;
    float rank = (height_m - layerHeights.x) / max(layerHeights.y - layerHeights.x, 1e-6);
    gl_Position.z = mix(LOWEST_Z, HIGHEST_Z, rank);
#endif
}
