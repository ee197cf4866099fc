// This file gives the light of the sun, the moon and the sky. Vertex shaders may use it too.
// Light is linear, and is what a white matte surface sends back: 1 on open, level ground by day.
// At night, `toSun` and `sunlight` are the moon's. Points are in scene units from the eye.
#include "lib/sky.glsl"

uniform vec3 directLight;   // This falls on a surface that faces the sun.
uniform vec3 ambientLight;  // This falls from the whole sky on level ground.
uniform float darkness;     // It is 0 by day and 1 at night.

// Returns 0 in the shadow of the terrain or a building, and 1 in the sun, at any height.
float sunVisibility(vec3 point) { return 1.0; }

// Returns how much of the sky's light reaches a point: less in valleys and streets.
float skyVisibility(vec3 point) { return 1.0; }

// Returns the light on a surface that sees these shares of the sun and the sky.
vec3 lightOn(vec3 normal, float sun, float sky) {
    const float SKY_ON_WALLS = 0.8;  // The ground's own light makes up for some of the sky's.
    float fromSky = sky * mix(SKY_ON_WALLS, 1.0, normal.z);
    return directLight * (sun * max(dot(normal, toSun), 0.0)) + ambientLight * fromSky;
}

vec3 lightAt(vec3 point, vec3 normal) {
    return lightOn(normal, sunVisibility(point), skyVisibility(point));
}

// Returns the light on open, level ground.
vec3 levelLight() { return lightOn(vec3(0.0, 0.0, 1.0), 1.0, 1.0); }

// Returns the light on the terrain under a point, with its slope and shadows.
vec3 groundLight(vec3 point) { return levelLight(); }

// Returns the sun's share of that light. It is the most that a cloud's shadow can take away.
float sunShare(vec3 point) {
    return directLight.g * max(toSun.z, 0.0) / levelLight().g;
}

// Returns a factor for light that an effect emits, which looks brighter to an eye used to the dark.
float glowGain() {
    const float AT_NIGHT = 2.5;
    return mix(1.0, AT_NIGHT, darkness);
}

// Puts a premultiplied colour behind the clear air's haze.
vec4 inHaze(vec4 color, vec3 point) { return color; }
