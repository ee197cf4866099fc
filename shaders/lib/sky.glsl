// This file gives the light of a clear sky, and the haze of its air. physics/sky.py models them.
#include "lib/view.glsl"

uniform vec2 sunBearing;  // This level unit vector points to the sun, even at night.
uniform vec3 hazeAway, hazeGlow, hazeCore, hazeNearby;

// Returns the colour that distant things fade to, which is the sky's at the horizon.
vec3 hazeColor(vec3 direction) {
    float toward = 0.5 + 0.5 * dot(direction.xy, sunBearing);
    float glow = toward * toward, core = glow * glow;
    core *= core;
    return hazeAway + hazeGlow * glow + hazeCore * (core * core);
}

// Returns the light that haze adds along a ray, if it lets `passed` through. Nearby air is blue.
// Only a long way through it gives the horizon's white, or its red at sunset.
vec3 hazeLight(vec3 direction, vec3 passed) {
    return mix(hazeColor(direction), hazeNearby, passed.g) * (1.0 - passed);
}

#ifdef MAP_VIEW
vec3 skyLight(vec3 direction) {
    float low = 1.0 - abs(direction.z);
    return mix(zenith, horizon, low * low * low);
}

vec3 hazePassed(vec3 point) { return vec3(1.0); }
#else
uniform sampler2D skyTexture;
uniform float brightestSky;

// Returns the sky's light from a direction, without the discs of the sun and the moon.
vec3 skyLight(vec3 direction) {
    const float HAZY_SINE = 0.035;  // Under this, the sky turns into the haze's colour.
    float turn = dot(direction.xy, sunBearing) * inversesqrt(1.000001 - direction.z * direction.z);
    vec2 place = sqrt(clamp(vec2(0.5 - 0.5 * turn, abs(direction.z)), 0.0, 1.0));
    vec2 size = vec2(textureSize(skyTexture, 0));
    vec3 root = textureLod(skyTexture, (place * (size - 1.0) + 0.5) / size, 0.0).rgb;
    float clear = min(abs(direction.z) / HAZY_SINE, 1.0);
    return mix(hazeColor(direction), root * root * brightestSky, clear);
}

// This is close to exp(-x) for x from 0, at a third of the cost.
#define decay(x) (1.0 / (1.0 + (x) * (1.0 + (x) * (0.5 + 0.25 * (x)))))

// Returns the share of a point's light that the haze lets through to the eye.
vec3 hazePassed(vec3 point) {
    const float HAZE_HEIGHT_M = 2500.0;  // The haze thins by a factor of e over this height.
    const vec3 BY_COLOR = vec3(0.72, 1.0, 1.55);  // Blue scatters most, so far hills look blue.
    float eye_m = heightInMetres(0.0);
    vec2 heights = max(vec2(eye_m, eye_m + point.z / heightToScene.x), 0.0) / HAZE_HEIGHT_M;
    float lower = min(heights.x, heights.y), rise = abs(heights.y - heights.x);
    // This is the mean of the density along the ray.
    float density = decay(lower) * inversesqrt(1.0 + rise * (1.0 + rise * 0.6));
    vec3 thickness = BY_COLOR * (hazePerUnit * density * length(point));
    return decay(thickness);
}
#endif
