// This pass sums the weather at the eye, for lib/eye_weather.glsl.
#define FEATURES_UNSHARED
#include "weather/finding.glsl"

in vec4 vertexPosition;
flat out vec4 sums;  // These are the rain, the overcast and the gloom.

void main() {
    sums = vec4(0.0);
    int node = 1;
    while (loadNextAt(vec2(0.0), node)) {
        vec2 footprint = weatherAt(-anchorFromEye(feature_anchor));
        float height_m = heightInMetres(0.0) - feature_heights_m.x;
        float rain = atHeight(feature_rain_share, height_m) * weatherStrength(footprint);
        sums.x += rain * step(height_m, feature_top_m);
        float overhead = smoothstep(0.0, feature_cloud_edge_m, footprint.x) * cloudShare(footprint);
        overhead *= step(height_m, cloudMiddle_m());
        sums.yz += overhead * vec2(feature_cover * feature_cover, 1.0 - daylight());
    }
    gl_Position = vertexPosition;
}
