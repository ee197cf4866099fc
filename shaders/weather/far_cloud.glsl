// This file draws cloud that is too far away for its billows to show, as a flat sheet. A march
// would alias there. All numbers here are chosen for the look.
#include "weather/march.glsl"
#include "weather/cloud_light.glsl"

// Returns the sheet where the ray crosses the cloud between two depths.
Scattering farCloud(vec2 depths, float texel) {
    const float SHEET_HEIGHT = 0.35, SIDE_SHARE = 0.25, RELIEF_STEP = 0.45;
    const vec3 SUNNY_TOP = vec3(0.7, 0.6, 0.13), THIN_BASE = vec3(0.22, 0.25, 0.25);
    const vec3 THICK_BASE = vec3(0.0, 0.03, 0.2);
    float sheet_m = mix(feature_base_m, cloudTop_m(), SHEET_HEIGHT);
    float depth = clamp((sheet_m - start.z) / advance.z, depths.x, depths.y);
    vec3 point = toCloudPoint(start + advance * depth), direction = normalize(pixelRay().step);
    vec2 footprint = weatherAt(point.xy * cloudUnit);
    float body = farBody(point.xy, footprint, texel);
    vec2 aside = RELIEF_STEP * normalize(sunward.xy + 1e-6);
    float relief = body - farBody(point.xy + aside, footprint, texel);

    // A slanting ray meets the sides of the heaps too. One that ends on a hill meets less of them.
    float slant = min(length(direction.xy) / abs(direction.z), 20.0);
    float crossed = (depths.y - depths.x) * abs(advance.z) / (cloudTop_m() - feature_base_m);
    float clear = max(1.0 - farCover(body, texel), 1e-3);
    float opticalDepth = -log(clear) * (1.0 + SIDE_SHARE * slant) * crossed * cloudShare(footprint);

    float sunny = 0.42 + 0.45 * toSun.z + (1.9 - toSun.z) * relief + 0.5 * (body - 0.3);
    sunny = clamp(sunny, 0.1, 1.25);
    vec3 top = SUNNY_TOP * vec3(sunny * (1.0 + forwardScattering), 1.0, 1.0);
    vec3 base = mix(THIN_BASE, THICK_BASE, smoothstep(0.2, 0.7, mix(body, feature_cover, 0.5)));
    Scattering sum = CLEAR;
    addStep(sum, opticalDepth, depths.x, depths.y, advance.z < 0.0 ? top : base);
    return sum;
}
