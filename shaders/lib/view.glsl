// The camera. Positions are in scene units from the eye, along (east, north, up), which keeps
// float32 exact nearby however far the scene lies from its CRS's origin.

uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform vec3 eyePosition;
uniform vec4 sceneOrigin;    // map coordinates: xy rounded to float32, zw what the rounding lost
uniform vec2 heightToScene;  // scale (with exaggeration) and offset
uniform vec3 toSun;
uniform vec3 sunlight, zenith, horizon;  // colours
uniform float hazePerUnit;  // the extinction of clear air at sea level; 0 with no sky

#ifdef MAP_VIEW
uniform vec2 screenSize;
#else
uniform sampler2D sceneDepthTexture;
uniform float volumeStep;  // pixels to a texel of the air and the mirror: 2, or 4 in a hurry
#define screenSize vec2(textureSize(sceneDepthTexture, 0))
#endif

// Reads another stage's target, which is one texel of zeros while nothing draws into it.
vec4 targetTexel(sampler2D target, ivec2 texel) {
    return texelFetch(target, min(texel, textureSize(target, 0) - 1), 0);
}

// Lines and marks are sized in a screen's pixels. A print or a supersampled picture has more.
uniform float pixelRatio;
#define logicalScreenSize (screenSize / pixelRatio)

uniform vec3 quality;  // 1 for the one of low, medium and high that is in use
float selectByQuality(float low, float medium, float high) { return dot(quality, vec3(low, medium, high)); }

const float NEAR_CLIP_DEPTH = 0.02;
const float SKY_DEPTH = 1e9;
const vec4 CULLED_VERTEX = vec4(0.0, 0.0, 2.0, 1.0);  // a gl_Position outside the view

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

// An anchor is a map position that float32 holds exactly.
vec2 anchorFromEye(vec2 anchor) {
    return ((anchor - sceneOrigin.xy) - toMapAxes(eyePosition).xy) - sceneOrigin.zw;
}

float heightFromEye(float height_m) {
    return height_m * heightToScene.x + (heightToScene.y - toMapAxes(eyePosition).z);
}

vec3 positionFromEye(vec2 anchor, vec3 start) { return vec3(anchorFromEye(anchor) + start.xy, heightFromEye(start.z)); }

float heightInMetres(float z) { return (z - heightFromEye(0.0)) / heightToScene.x; }

// Scene units across one pixel at this depth.
float pixelSize(float depth) {
    return 2.0 * (isPerspective() ? depth : 1.0) / (projectionMatrix[1][1] * logicalScreenSize.y);
}

// QGIS fits its near and far planes to its own entities, so they are not used here.
vec4 clipPosition(vec3 fromEye) {
    vec4 clip = projectionMatrix * vec4(mat3(viewMatrix) * toWorldAxes(fromEye), 1.0);
    clip.z = 0.5 * clip.w - 1.5 * NEAR_CLIP_DEPTH;
    return clip;
}
