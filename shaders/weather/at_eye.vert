// Sums up the weather at the eye (see lib/eye_weather.glsl).
#define FEATURES_UNSHARED
#include "weather/cell.glsl"
#include "lib/tree.glsl"

in vec4 vertexPosition;
flat out vec4 here;

void main() {
    here = vec4(0.0);
    int node = 1;
    vec2 eye = -anchorFromEye(layerAnchor);
    for (int index = nextFeatureAt(eye, node); index >= 0; index = nextFeatureAt(eye, node)) {
        loadFeature(index);
        vec2 spot = footprintAt(-anchorFromEye(feature_anchor));
        float height_m = heightInMetres(0.0) - feature_heights_m.x;
        here.x += atHeight(feature_rain_share, height_m) * presence(spot) * step(height_m, feature_top_m);
#ifdef MAPPED
        spot.y = 1.0;
#endif
        float overhead = smoothstep(0.0, feature_cloud_edge_m, spot.x) * spot.y * step(height_m, feature_base_m + 0.5 * feature_cloud_m);
        here.yz += overhead * vec2(feature_cover * feature_cover, 1.0 - daylight());
    }
    gl_Position = vertexPosition;
}
