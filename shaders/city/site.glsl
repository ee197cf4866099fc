// This file finds the area that a pixel shows, and how high above the street it is there.
// It reads only the scene's depth, so it does not matter what drew the buildings.
#include "lib/pixel.glsl"
#include "lib/table.glsl"
#include "lib/features.glsl"

uniform sampler2D atlas;
uniform sampler2D areaTable;

flat in vec2 anchor;

struct Site {
    vec3 point;
    float depth;
    int area;  // It is -1 outside every area.
    float height_m;
    float least_m;  // Anything this high is surely a building.
    bool isSteep;   // If so, an upright face may be a cliff.
};

vec4 areaTexels[AREA_TEXELS];

void loadArea(int index) {
    for (int i = 0; i < AREA_TEXELS; i++)
        areaTexels[i] = tableTexel(areaTable, index * AREA_TEXELS + i);
}

int areaAt(vec2 fromEye, out vec2 inAtlas) {
    vec2 share = (fromEye - anchor - feature_bounds.xy) / feature_bounds.zw;
    inAtlas = feature_tile.xy + clamp(share * feature_tile.zw, vec2(0.5), feature_tile.zw - 0.5);
    ivec2 digits = ivec2(texelFetch(atlas, ivec2(inAtlas), 0).xy);
    return share == clamp(share, 0.0, 1.0) ? digits.x * INDEX_BASE + digits.y - 1 : -1;
}

Site siteHere() {
    Site site;
    site.depth = sceneDepth();
    site.point = pointAt(screenPixel(), site.depth);
    vec2 inAtlas;
    int area = areaAt(site.point.xy, inAtlas);
    site.area = site.depth < SKY_DEPTH ? area : -1;
    vec2 street = textureLod(atlas, inAtlas / vec2(textureSize(atlas, 0)), 0.0).zw;
    site.height_m = (site.point.z - heightFromEye(feature_level_m + street.x)) / uprightScale;
    // From afar, QGIS's coarse mesh strays further, but only where there is relief.
    const float KERB_M = 0.3, CLIFF_M = 6.0, MESH_PIXELS = 3.0, MESH_SLACKS = 30.0;
    float pixel_m = pixelSize(site.depth) / uprightScale;
    float slack_m = street.y * heightToScene.x / uprightScale;
    site.least_m = KERB_M + slack_m
        + clamp(MESH_SLACKS * slack_m, 0.3 * pixel_m, MESH_PIXELS * pixel_m);
    site.isSteep = slack_m > CLIFF_M;
    return site;
}
