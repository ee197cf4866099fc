// This file marches a ray through the cloud. Lengths are in the units of weather/cloud.glsl.
// All numbers here are chosen for the look or for speed.
#include "weather/far_cloud.glsl"

const float HIGHEST_BUMP = 0.2;

// Returns how far the small billows push the surface out. Each size fades before it is as small as
// a texel, which is `texel` wide here.
float fineBump(vec3 tiles, float texel) {
    const float FINE = 4.0, FINEST = 15.0;
    const vec2 FINE_WEIGHTS = vec2(0.135, 0.06), FINEST_WEIGHTS = vec2(0.035, 0.018);
    const float FINE_GONE = 0.09, FINEST_GONE = 0.008;
    float bump = 0.0;
    if (texel < FINE_GONE) {
        vec2 shown = fadeOut(vec2(0.0), FINE_GONE * vec2(1.0, 0.5), vec2(texel));
        bump = dot(billowsAt(FINE * tiles) - 0.5, FINE_WEIGHTS * shown);
    }
    if (texel < FINEST_GONE && quality.x == 0.0) {
        float shown = fadeOut(0.0, FINEST_GONE, texel);
        bump += dot(billowsAt(FINEST * tiles) - 0.5, FINEST_WEIGHTS) * shown;
    }
    return bump;
}

// Returns the mean density between two values of the field, which rises to 1 over `softness`.
// Integrating it leaves no bands, however the steps fall.
float meanDensity(float first, float second, float softness) {
    vec2 ends = vec2(min(first, second), max(first, second) + 1e-4) / softness;
    vec2 ramp = clamp(ends, 0.0, 1.0), integral = 0.5 * ramp * ramp + max(ends - 1.0, 0.0);
    return (integral.y - integral.x) / (ends.y - ends.x);
}

// Returns the extinction in one unit. A larger cloud is less dense.
float cloudExtinction() {
    const float USUAL_SCALE_M = 900.0, USUAL_EXTINCTION = 42.0;
    return USUAL_EXTINCTION * pow(feature_cloud_scale_m / USUAL_SCALE_M, 0.3);
}

Scattering nearCloud(vec2 depths) {
    // Outside the cloud, the ray leaps by a share of its distance from the surface.
    const float LEAP_SHARE = 0.75, LONGEST_LEAP = 1.2, FINE_WITHIN = 0.07;
    const float LIT_DEPTH = 2.0;  // Deeper than this optical depth, the last light is kept.
    Scattering sum = CLEAR;
    vec3 origin = toCloudPoint(start);
    vec3 along = vec3(advance.xy / cloudUnit, advance.z * cloudUnitsPerM);
    float speed = length(along), extinction = cloudExtinction();
    // A texel's width is x + y * depth.
    vec2 width = vec2(texelAt(0.0), texelAt(1.0) - texelAt(0.0));
    float overhang = anvilMargin() / length(advance.xy);
    float finest = selectByQuality(1.8, 1.3, 1.0);
    int stepsLeft = int(selectByQuality(40.0, 64.0, 96.0));

    float depth = depths.x, before = depth, last = -1.0, stride = 0.0;
    vec3 light = vec3(0.0);
    // The inner loop only seeks cloud, so that neighbouring pixels work out their light together.
    while (stepsLeft > 0 && before < depths.y && sum.moments.x < OPAQUE) {
        vec3 point, tiles;
        Shape shape;
        vec2 bumps;
        float texel, near, far, opticalDepth = 0.0;
        while (stepsLeft > 0 && before < depths.y && opticalDepth <= 0.0) {
            point = origin + along * depth;
            texel = width.x + width.y * depth;
            shape = shapeAt(point);
            float inside = shape.inside + 0.5 * HIGHEST_BUMP * shape.roughness;
            if (shape.inside > -HIGHEST_BUMP * shape.roughness) {
                tiles = billowTiles(point, shape.phase);
                bumps = vec2(coarseBump(tiles), 0.0);
                if (insideCloud(point, shape, bumps.x) > -FINE_WITHIN)
                    bumps.y = fineBump(tiles, texel);
                inside = insideCloud(point, shape, bumps.x + bumps.y);
                // The base is wispier than the top, and ice is softer than water.
                float softness = 0.016 + 0.5 * texel + 0.13 * fadeOut(0.05, 0.4, point.z)
                    + 0.16 * (1.0 - shape.roughness);
                opticalDepth = meanDensity(last, inside, softness) * (depth - before) * speed
                    * extinction * cloudShare(shape.footprint);
                near = mix(before, depth, clamp(last / (last - inside - 1e-6), 0.0, 1.0)
                    * step(last, 0.0));
                far = depth;
            }
            // The least stride grows so as to reach the far side in the steps that are left.
            float left = float(stepsLeft--);
            float least = max(finest * (0.014 + 1.2 * texel) * (1.0 + sum.moments.x),
                2.0 * (depths.y - depth) * speed / (left * left + 1.0));
            float leap = min(-LEAP_SHARE * inside, LONGEST_LEAP);
            stride = max(least, leap) / speed * (stride > 0.0 ? 1.0 : 2.0 * jitter);
#ifndef WHOLE_SCENE
            stride = max(stride, clearAhead(shape.footprint) - 1.5 * overhang);
#endif
            before = depth;
            last = inside;
            depth = min(depth + stride, depths.y);
        }
        if (opticalDepth > 0.0) {
            if (sum.moments.x < LIT_DEPTH) {
                // A long step lands deep in the cloud, but the eye sees only its skin.
                const float SKIN = 0.7;
                float seen = mix(near, far, min(SKIN / opticalDepth, 0.6));
                point = origin + along * seen;
                shape = shapeAt(point);
                tiles = billowTiles(point, shape.phase);
                bumps = vec2(coarseBump(tiles), fineBump(tiles, texel));
                vec3 lit = billowTiles(point + sunward * NEAR_STEP, shape.phase);
                light = cloudLight(point, shape, bumps, fineBump(lit, texel));
            }
            addStep(sum, opticalDepth, near, far, light);
        }
    }
    return sum;
}

Scattering marchCloud() {
    vec2 depths = intersectBox(feature_base_m, cloudTop_m(), anvilMargin());
    if (depths.y <= depths.x || feature_cloud_m <= 0.0)
        return CLEAR;
    startCloudLight(normalize(pixelRay().step), jitter);
    float texel = texelAt(depths.x), share = farShare(texel);
    Scattering near = CLEAR, far = CLEAR;
    if (share < 1.0)
        near = nearCloud(depths);
    if (share > 0.0)
        far = farCloud(depths, texel);
    return Scattering(
        mix(near.light, far.light, share),
        mix(near.moments, far.moments, share),
        mix(near.transmittance, far.transmittance, share));
}
