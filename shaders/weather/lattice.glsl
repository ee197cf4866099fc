// This file places drops and flakes around the camera, and finds the weather there.
//
// Each has a home on a lattice that is fixed in the world and repeats. The copy in front of the
// camera is drawn. Shells of lattices, each four times larger, reach to the horizon.
#include "weather/finding.glsl"

uniform float smallestLattice;  // It is a power of two in scene units, so that it wraps exactly.
uniform vec4 layerBounds;  // They are measured from layerAnchor.
uniform vec2 layerHeights_m;

#ifdef SNOW
#define shareFalling feature_snow_share
#else
#define shareFalling feature_rain_share
#endif

bool reachesLayer(float lattice) {
    vec2 low = anchorFromEye(layerAnchor) + layerBounds.xy;
    vec2 high = low + layerBounds.zw - layerBounds.xy;
    vec3 gaps = vec3(max(low, -high), -heightFromEye(layerHeights_m.y));
    return !any(greaterThan(gaps, vec3(lattice)));
}

// Returns where a drop is at the middle of its life. `edgeFade` falls to 0 at the lattice's sides.
vec3 homeFromEye(vec3 seed, float lattice, out float edgeFade) {
    // The lattice's middle is this share of its size in front of the eye.
    const float AHEAD = 0.45;
    vec3 eye = toMapAxes(eyePosition);
    vec2 wrapped = differenceOfLarge(sceneOrigin.xy, lattice * floor(sceneOrigin.xy / lattice));
    vec3 origin = vec3(wrapped + sceneOrigin.zw, -mod(heightToScene.y, lattice));
    vec3 ahead = AHEAD * viewForward();
    vec3 cell = fract(seed - mod(eye, lattice) / lattice - origin / lattice - ahead + 0.5) - 0.5;
    vec3 home = (cell + ahead) * lattice;
    // A lattice larger than the layer would waste its drops, so they spread over the layer instead.
    vec3 low = vec3(anchorFromEye(layerAnchor) + layerBounds.xy, heightFromEye(layerHeights_m.x));
    vec3 size = vec3(layerBounds.zw - layerBounds.xy, heightFromEye(layerHeights_m.y) - low.z);
    home = mix(home, low + size * seed, lessThan(size, vec3(lattice)));
    cell = home / lattice - ahead;
    vec3 margins = fadeOut(0.4, 0.5, abs(cell));
    edgeFade = margins.x * margins.y * margins.z;
    return home;
}

// Loads the feature at a point, if there is one. Where neighbours share the weather, `random`
// picks one of them by their shares. `strength` is the rate there, as a share of the heaviest.
bool loadFeatureAt(vec2 fromEye, float random, out float strength) {
    int node = 1;
    while (loadNextAt(fromEye, node)) {
        vec2 footprint = weatherAt(fromEye - anchorFromEye(feature_anchor));
#ifdef FROM_RASTER
        strength = rateShare(footprint);
        return footprint.x > 0.0;
#else
        strength = 1.0;
        random -= footprint.x > 0.0 && shareFalling != vec2(0.0) ? footprint.y : 0.0;
        if (random < 0.0)
            return true;
#endif
    }
    return false;
}

// Returns the light of drops of water, which gather that of the whole sky.
vec3 fallingLight() { return 0.85 * diffuseDaylight() * (0.35 + 0.65 * seenDaylight()); }
