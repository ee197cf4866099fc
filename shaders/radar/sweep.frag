// A sweep with a trail and range rings, on whatever QGIS drew and the antenna can see.
#include "lib/pixel.glsl"
#include "lib/features.glsl"
#include "lib/atlas.glsl"
#include "lib/time.glsl"
#include "lib/output.glsl"

flat in vec2 anchor;

const float COVERED_ALPHA = 0.06;
const float TRAIL_ALPHA = 0.42;
const float RING_ALPHA = 0.6;
const float DIMMING = 0.3;  // darker ground sets the colour off, on a pale map too
// With default settings, a cell of QGIS's terrain mesh is up to this many pixels wide.
const float MESH_CELL_PIXELS = 96.0;

// From the site, east and north along geodesics, in units of the range.
vec2 siteOffset(vec2 fromEye) {
    vec2 p = (fromEye - anchor - feature_bounds.xy) / feature_bounds.zw * 2.0 - 1.0;
    return mat2(feature_linear) * p + mat2(feature_squares) * (p * p) + feature_cross * (p.x * p.y);
}

// The shadow's height above the ground, and the ground's above the antenna, at an offset.
vec2 groundAt(float radius, float bearing) {
    return atlasTexel(feature_tile, vec2(radius, bearing) * (feature_tile.zw - 1.0) + 0.5);
}

// 1 where the antenna sees this point, and 0 in a shadow.
float seen(vec2 ground, float z, float depth) {
    float above_m = feature_target_m;
#ifndef MAP_VIEW
    // Only height that QGIS's coarse mesh cannot explain is a building's.
    float meshError = feature_steepest * 0.5 * MESH_CELL_PIXELS * pixelSize(depth) + depthError(depth);
    above_m = max(above_m, heightInMetres(z) - feature_antenna_m - ground.y - meshError - 1.0);
#endif
    float softness_m = 0.02 + 0.3 * feature_target_m;
    return clamp(0.5 + (above_m + 0.02 - ground.x) / softness_m, 0.0, 1.0);
}

// A line about one and a half pixels wide that fades where a pixel spans too much.
float line(float offset, float perPixel, float spacing) {
    return max(1.0 - abs(offset) / (1.3 * perPixel), 0.0) * clamp(0.06 * spacing / perPixel, 0.0, 1.0);
}

void main() {
    Ray ray = pixelRay();
    float depth = sceneDepth();
    vec3 point = ray.start + ray.step * depth;
    vec2 offset = siteOffset(point.xy);
    float radius = length(offset);
    bool inRange = radius < 1.05 && depth < FARTHEST;
    vec2 ground = vec2(0.0);
    float bearing = 0.0;
    if (inRange) {
        bearing = fract(atan(offset.x, offset.y) / TAU);
        ground = groundAt(radius, bearing);
#ifndef MAP_VIEW
        // Far away, the depth buffer is coarser than a pixel. The DEM says where in its step we are.
        float error = 0.5 * depthError(depth);
        float toGround = (heightFromEye(feature_antenna_m + ground.y) - point.z) / min(ray.step.z, -1e-3);
        toGround = clamp(toGround, -error, error) * step(abs(toGround), 4.0 * error);
        vec2 refined = siteOffset(point.xy + ray.step.xy * toGround);
        bearing += (offset.y * refined.x - offset.x * refined.y) / max(TAU * radius * radius, 1e-4);
        offset = refined;
        radius = length(offset);
#endif
    }
    vec2 dx = dFdx(offset), dy = dFdy(offset);
    fragColor = vec4(0.0);
    if (inRange && radius < 1.0) {
        vec2 outward = offset / max(radius, 1e-9);
        vec2 along = outward * mat2(dx, dy), around = vec2(outward.y, -outward.x) * mat2(dx, dy);
        float radialPixel = min(length(along), 1.0) + 1e-9;
        float aroundPixel = min(length(around), 1.0) + 1e-9;

        float behind = fract(cycle(1.0 / feature_period_s) - bearing);
        float fromBeam = (behind > 0.5 ? behind - 1.0 : behind) * TAU * radius;
        float trail = max(1.0 - behind / feature_trail_turns, 0.0);
        trail *= trail * (0.4 + 0.6 * trail);
        float beam = line(fromBeam, 1.5 * aroundPixel, 1.0);

        float spacing = 1.0 / max(feature_rings, 1.0);
        float nearestRing = max(round(radius / spacing), 1.0) * spacing;
        nearestRing = min(nearestRing, 1.0 - 1.3 * min(radialPixel, 0.01));
        float ring = min(feature_rings, 1.0) * line(radius - nearestRing, radialPixel, spacing);
        float hub = clamp(3.5 - radius / max(radialPixel, aroundPixel), 0.0, 1.0) * step(radius, 0.03);

        float edge = smoothstep(0.0, max(feature_edge, radialPixel), 1.0 - radius);
        float lines = max(max(ring * (RING_ALPHA + 0.4 * trail), beam * sqrt(edge)), hub);
        float alpha = mix((COVERED_ALPHA + TRAIL_ALPHA * trail) * edge, 1.0, lines);
        vec3 color = mix(feature_color.rgb, vec3(1.0), 0.55 * max(beam, hub));
        float shown = seen(ground, point.z, depth) * feature_color.a * opacity;
        fragColor = behindAir(vec4(color * alpha, mix(alpha, 1.0, DIMMING * edge)) * shown);
    }
}
