// This pass repaints buildings with a gradient, outlines and windows. The 2D map shows the areas.
#include "site.glsl"
#include "lib/output.glsl"
#include "lib/light.glsl"
#include "lib/random.glsl"
#include "lib/fade.glsl"

#ifdef MAP_VIEW
vec4 paint(Site site) {
    const float FILL = 0.3, LINE_PIXELS = 1.5;
    vec2 reach = vec2(LINE_PIXELS * pixelSize(1.0), 0.0), unused;
    int least = min(
        min(areaAt(site.point.xy + reach, unused), areaAt(site.point.xy - reach, unused)),
        min(areaAt(site.point.xy + reach.yx, unused), areaAt(site.point.xy - reach.yx, unused)));
    vec3 fill = mix(area_window_color.rgb, area_color.rgb, area_color.a);
    return least < 0 ? vec4(area_line_color.rgb, 1.0) : FILL * vec4(fill, 1.0);
}
#else
// Returns a step along the surface, from the side on which it goes on flat. `crease` becomes 1 at
// an edge, and is kept otherwise.
vec3 surfaceStep(Site site, ivec2 pixels, inout float crease) {
    ivec2 here = screenPixel(), last = ivec2(screenSize) - 1;
    vec4 depths = vec4(
        sceneDepthAt(min(here + pixels, last)), sceneDepthAt(max(here - pixels, 0)),
        sceneDepthAt(min(here + 2 * pixels, last)), sceneDepthAt(max(here - 2 * pixels, 0)));
    // On a plane, the inverse of the depth is linear across the screen.
    vec2 bends = abs(site.depth * (2.0 / depths.xy - 1.0 / depths.zw) - 1.0);
    vec3 ahead = pointAt(here + pixels, depths.x) - site.point;
    vec3 behind = site.point - pointAt(here - pixels, depths.y);
    float turn = 1.0 - dot(normalize(ahead), normalize(behind));
    float bend = abs(site.depth * (1.0 / depths.x + 1.0 / depths.y) - 2.0) * site.depth;
    bool isWithin = here == clamp(here, pixels, last - pixels);
    // Only the nearer side of a step in depth is outlined.
    bool isBehind = min(depths.x, depths.y) < site.depth - 8.0 * min(length(ahead), length(behind));
    if (isWithin && !isBehind && bend > 2.0 * depthError(site.depth))
        crease = max(crease, smoothstep(0.05, 0.35, turn));
    return bends.x < bends.y ? ahead : behind;
}

// Returns the light that comes through the windows at night, and how much of the pixel is glass.
vec4 windows(Site site, vec3 normal, mat2 toMetres) {
    const vec2 HALF_PANE = vec2(0.26, 0.22);  // It is a share of a bay and of a storey.
    const float BAY_STOREYS = 0.8, BLOCK_M = 32.0;
    const vec3 COOL = vec3(0.75, 0.9, 1.0);
    // Bays are counted along the map's axis that is nearer to the wall, which a noisy normal
    // cannot shift. Few walls run at just the angle where the choice changes.
    vec2 metres = toMetres * (site.point.xy - anchor);
    bool alongX = abs(normal.y) > 0.93 * abs(normal.x);
    vec2 place = vec2(alongX ? metres.x : metres.y, site.height_m)
        / (area_storey_m * vec2(BAY_STOREYS, 1.0));
    float facing = max(abs(dot(normal, normalize(site.point))), 0.25);
    float blur = pixelSize(site.depth) / (uprightScale * area_storey_m * pixelRatio * facing);
    vec2 panes = clamp((HALF_PANE - abs(fract(place) - 0.5)) / blur + 0.5, 0.0, 1.0);
    float sharp = fadeOut(0.35, 0.9, blur);
    float glass = mix(4.0 * HALF_PANE.x * HALF_PANE.y, panes.x * panes.y, sharp);

    int block = int(floor((alongX ? metres.y : metres.x) / BLOCK_M + 0.37));
    // Far away, rooms merge into flats and floors, so that the lights still twinkle.
    float merged = exp2(floor(log2(max(1.5 * blur, 1.0))));
    vec4 luck = random4(ivec3(floor(place / merged), 2 * block + int(alongX)));
    // Windows come on one by one as it gets dark.
    float lit = float(luck.x < area_lit * smoothstep(0.1, 0.9, darkness)) * (0.45 + luck.y);
    vec3 light = mix(area_window_color.rgb, COOL, 0.7 * step(0.85, luck.z)) * lit;
    return glass * vec4(light * area_window_color.a, 1.0);
}

vec4 paint(Site site) {
    const float WINDOW_GLOW = 0.8, GLASS_SHADE = 0.5, OWN_GLOW = 0.05, LOWEST_WALL_M = -3.0;
    int stride = int(max(pixelRatio, 1.0));
    float crease = 0.0;
    vec3 right = surfaceStep(site, ivec2(stride, 0), crease);
    vec3 normal = normalize(cross(right, surfaceStep(site, ivec2(0, stride), crease)));
    float wall = fadeOut(0.12, 0.25, abs(normal.z));
    float isBuilding = site.height_m > site.least_m ? 1.0
        : wall * step(LOWEST_WALL_M, site.height_m) * float(!site.isSteep);

    // Mixing the square roots makes the gradient look even.
    float up = clamp(site.height_m / area_height_m, 0.0, 1.0);
    vec4 tint = mix(sqrt(area_color), sqrt(area_top_color), up);
    tint *= tint;
    vec3 light = lightAt(site.point + normal * pixelSize(site.depth), normal);
    vec4 color = tint.a * vec4(tint.rgb * (light + OWN_GLOW * darkness), 1.0);
    if (area_lit > 0.0 && wall > 0.0) {
        vec4 glass = wall * windows(site, normal, mat2(feature_to_metres));
        color = mix(color, vec4(0.0, 0.0, 0.0, 1.0), GLASS_SHADE * glass.a);
        color.rgb += WINDOW_GLOW * glowGain() * glass.rgb;
    }
    // Outlines fade where buildings are only a few pixels across.
    float storeyPixels = area_storey_m * uprightScale / pixelSize(site.depth);
    float line = crease * area_outline * area_line_color.a * smoothstep(0.0, 4.0, storeyPixels);
    color = mix(color, vec4(area_line_color.rgb, 1.0), line * (1.0 - 0.6 * darkness));
    return inHaze(color * isBuilding, site.point);
}
#endif

void main() {
    Site site = siteHere();
    fragColor = vec4(0.0);
    if (site.area >= 0) {
        loadArea(site.area);
        fragColor = withLayerOpacity(paint(site));
    }
}
