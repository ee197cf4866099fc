// This file describes the camera. Positions are in scene units from the eye, along east, north and
// up, which keeps float32 exact nearby however far the scene lies from its CRS's origin.

uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform vec3 eyePosition;
uniform vec4 sceneOrigin;    // On the map: xy is rounded to float32, and zw is the remainder.
uniform vec2 heightToScene;  // These are the scale, with exaggeration, and the offset.
uniform float uprightScale;  // This is the scale of heights without exaggeration.
uniform vec3 toSun;
uniform vec3 sunlight, zenith, horizon;  // These are colours in linear light.
uniform float hazePerUnit;  // This is the extinction of clear air at sea level, or 0 with no sky.

#ifdef MAP_VIEW
uniform vec2 screenSize;
#else
uniform sampler2D sceneDepthTexture;
uniform float volumeStep;  // A texel of fog or reflections covers this many pixels: 1, 2 or 4.
#define screenSize vec2(textureSize(sceneDepthTexture, 0))
#endif

// Reads another stage's target, which is one texel of zeros while nothing draws into it.
vec4 targetTexel(sampler2D target, ivec2 texel) {
    return texelFetch(target, min(texel, textureSize(target, 0) - 1), 0);
}

// Lines and marks are sized in logical pixels. A print has this many of its own pixels to each.
uniform float pixelRatio;
#define logicalScreenSize (screenSize / pixelRatio)

uniform vec3 quality;  // Of low, medium and high, the one in use is 1 and the others are 0.

// At low quality, it is 0 while the camera moves and then rises to 1. It fades in costly detail.
uniform float refinement;

float selectByQuality(float low, float medium, float high) {
    return dot(quality, vec3(low, medium, high));
}

const float NEAR_CLIP_DEPTH = 0.02;
const float SKY_DEPTH = 1e9;  // sceneDepth() returns this where QGIS drew nothing.
const vec4 CULLED_VERTEX = vec4(0.0, 0.0, 2.0, 1.0);  // This gl_Position is outside the view.

// QGIS's world axes have either y or z up. Map axes are always east, north and up.
#ifdef Y_UP
vec3 toWorldAxes(vec3 v) { return vec3(v.x, v.z, -v.y); }
vec3 toMapAxes(vec3 v) { return vec3(v.x, -v.z, v.y); }
#else
vec3 toWorldAxes(vec3 v) { return v; }
vec3 toMapAxes(vec3 v) { return v; }
#endif

bool isPerspective() { return projectionMatrix[2][3] != 0.0; }
vec3 fromViewAxes(vec3 v) { return toMapAxes(v * mat3(viewMatrix)); }
vec3 viewForward() { return fromViewAxes(vec3(0.0, 0.0, -1.0)); }

// Subtracts two large, close numbers before anything small is added to either. A compiler may
// reorder sums, and GLSL 3.30 has no `precise`, but no term can be moved through the max().
vec2 differenceOfLarge(vec2 first, vec2 second) { return max(first - second, -1e30); }

// An anchor is a map position that float32 holds exactly.
vec2 anchorFromEye(vec2 anchor) {
    return (differenceOfLarge(anchor, sceneOrigin.xy) - toMapAxes(eyePosition).xy) - sceneOrigin.zw;
}

float heightFromEye(float height_m) {
    return height_m * heightToScene.x + (heightToScene.y - toMapAxes(eyePosition).z);
}

// `start` is an offset from the anchor, and a height in metres.
vec3 positionFromEye(vec2 anchor, vec3 start) {
    return vec3(anchorFromEye(anchor) + start.xy, heightFromEye(start.z));
}

// This is the inverse of heightFromEye().
float heightInMetres(float z) { return (z - heightFromEye(0.0)) / heightToScene.x; }

// Exaggeration stretches the ground alone. A thing that stands on it, or floats over it, has its
// base placed by heightFromEye(), and its own heights in metres multiplied by uprightScale.
// This function does both: heights up to base_m are stretched, and those above it are not.
float uprightFromEye(float height_m, float base_m) {
    return heightFromEye(min(height_m, base_m)) + max(height_m - base_m, 0.0) * uprightScale;
}

// This is the inverse of uprightFromEye().
float uprightInMetres(float z, float base_m) {
    float base = heightFromEye(base_m);
    return heightInMetres(min(z, base)) + max(z - base, 0.0) / uprightScale;
}

// Returns the width of one logical pixel at this depth, in scene units.
float pixelSize(float depth) {
    return 2.0 * (isPerspective() ? depth : 1.0) / (projectionMatrix[1][1] * logicalScreenSize.y);
}

// Returns a gl_Position. QGIS fits its near and far planes to its own entities, so they
// are not used here.
vec4 clipPosition(vec3 fromEye) {
    vec4 clip = projectionMatrix * vec4(mat3(viewMatrix) * toWorldAxes(fromEye), 1.0);
    clip.z = 0.5 * clip.w - 1.5 * NEAR_CLIP_DEPTH;
    return clip;
}
