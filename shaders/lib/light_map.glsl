// This file reads the light maps, which environment/light_maps.py makes of the terrain and what
// stands on it. Level 0 covers most, and each later one lies within it and is finer.
#include "lib/view.glsl"

// Heights are in metres as drawn, above the maps' base.
struct LightMap {
    float ceiling_m;  // The drawn terrain lies under this.
    float shadow_m;   // What lies under this is in shadow.
    float direct;     // The terrain gets this share of the direct light,
    float sky;        // and this share of the sky's.
    float texel_m;
};

LightMap openGround() {
    const float CEILING_M = 0.4, NO_SHADOW_M = -6e4;
    return LightMap(CEILING_M, NO_SHADOW_M, max(toSun.z, 0.0), 1.0, 0.0);
}

#ifdef MAP_VIEW
float lightMapHeight(vec3 point) { return 0.0; }
float lightMapTexel(vec3 point) { return 0.0; }
LightMap lightMapAt(vec3 point) { return openGround(); }
#else
uniform sampler2D lightMapTexture;
uniform vec2 lightMapAnchor;
uniform float lightMapBase_m;
// Each level has an offset and a scale from the map to its unit square, and from that to its tile.
uniform vec4 lightMapPlace0, lightMapPlace1, lightMapPlace2;
uniform vec4 lightMapTile0, lightMapTile1, lightMapTile2;
uniform vec3 lightMapTexels_m;

float lightMapHeight(vec3 point) {
    return (point.z - heightFromEye(0.0)) / uprightScale - lightMapBase_m;
}

// If the level covers the position, this puts its texture coordinates and texel size in `found`.
void tryLevel(vec2 fromAnchor, vec4 place, vec4 tile, float texel_m, inout vec3 found) {
    vec2 uv = place.xy + fromAnchor * place.zw, fromMiddle = abs(uv - 0.5);
    found = max(fromMiddle.x, fromMiddle.y) < 0.5 ? vec3(tile.xy + uv * tile.zw, texel_m) : found;
}

vec3 finestLevelAt(vec3 point) {
    vec2 fromAnchor = point.xy - anchorFromEye(lightMapAnchor);
    vec3 found = vec3(0.0);
    tryLevel(fromAnchor, lightMapPlace0, lightMapTile0, lightMapTexels_m.x, found);
    if (lightMapTexels_m.y > 0.0) {
        tryLevel(fromAnchor, lightMapPlace1, lightMapTile1, lightMapTexels_m.y, found);
        tryLevel(fromAnchor, lightMapPlace2, lightMapTile2, lightMapTexels_m.z, found);
    }
    return found;
}

float lightMapTexel(vec3 point) { return finestLevelAt(point).z; }

LightMap lightMapAt(vec3 point) {
    vec3 found = finestLevelAt(point);
    LightMap map = openGround();
    if (found.z > 0.0) {
        vec4 texel = textureLod(lightMapTexture, found.xy, 0.0);
        map = LightMap(texel.x, texel.y, texel.z, texel.w, found.z);
    }
    return map;
}
#endif

float sunVisibilityIn(LightMap map, vec3 point) {
    const float SOFT_TEXELS = 1.0;
    float soft_m = SOFT_TEXELS * map.texel_m * (toSun.z + 0.1) + 1e-3;
    return clamp(1.0 + (lightMapHeight(point) - map.shadow_m) / soft_m, 0.0, 1.0);
}

// The sky opens as a point rises from the ground.
float skyVisibilityIn(LightMap map, vec3 point) {
    const float OPEN_M = 20.0, OPEN_TEXELS = 5.0;
    float above_m = lightMapHeight(point) - map.ceiling_m;
    return mix(map.sky, 1.0, clamp(above_m / (OPEN_M + OPEN_TEXELS * map.texel_m), 0.0, 1.0));
}
