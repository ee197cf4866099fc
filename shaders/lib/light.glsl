// This file gives the light of the sun, the moon and the sky. Vertex shaders may use it too.
// Light is linear, and is what a white matte surface sends back: 1 on open, level ground by day.
// At night, `toSun` and `sunlight` are the moon's. Points are in scene units from the eye.
#include "lib/light_map.glsl"
#include "lib/sky.glsl"

uniform vec3 directLight;   // This falls on a surface that faces the sun.
uniform vec3 ambientLight;  // This falls from the whole sky on level ground.
uniform float darkness;     // It is 0 by day and 1 at night.
uniform float lightsGround;  // It is 0 on the 2D map, and while the ground keeps QGIS's look.
uniform float metresPerMapUnit;

// Returns 0 in the shadow of the terrain or a building, and 1 in the sun, at any height.
float sunVisibility(vec3 point) { return sunVisibilityIn(lightMapAt(point), point); }

// Returns how much of the sky's light reaches a point: less in valleys and streets.
float skyVisibility(vec3 point) { return skyVisibilityIn(lightMapAt(point), point); }

// A wall sees half of the sky, but the ground's own light makes up for much of the rest.
float skyShareOn(vec3 normal) {
    const float ON_WALLS = 0.85, LEANING = 0.08;  // The sky is brighter on the sun's side.
    return mix(ON_WALLS, 1.0, normal.z) + LEANING * dot(normal.xy, sunBearing);
}

// Returns the light on a surface that sees these shares of the sun and the sky.
vec3 lightOn(vec3 normal, float sun, float sky) {
    float fromSky = sky * skyShareOn(normal);
    return directLight * (sun * max(dot(normal, toSun), 0.0)) + ambientLight * fromSky;
}

vec2 visibilityAt(vec3 point) {
    LightMap map = lightMapAt(point);
    return vec2(sunVisibilityIn(map, point), skyVisibilityIn(map, point));
}

// Returns the shares of the sun and the sky that a solid's surface sees. They are read a little way
// off the surface, clear of the solid's own outline in the light map.
vec2 surfaceVisibility(vec3 point, vec3 normal) {
    const float CLEAR_TEXELS = 2.4;
    // The reads lie on a small spiral in the surface, which softens the map's steps.
    const vec2 SPREAD[4] = vec2[](
        vec2(1.4, 0.4), vec2(-0.5, 1.2), vec2(-1.4, -0.4), vec2(0.5, -1.2));
    vec3 texel = vec3(vec2(1.0 / metresPerMapUnit), uprightScale) * lightMapTexel(point);
    point += normal * texel * CLEAR_TEXELS;
    vec2 seen = visibilityAt(point);
    if (refinement > 0.0 && texel.z > 0.0) {
        vec3 along = normalize(vec3(normal.y + 1e-4, -normal.x, 0.0)), up = cross(along, normal);
        vec2 sum = seen;
        for (int i = 0; i < 4; i++)
            sum += visibilityAt(point + (along * SPREAD[i].x + up * SPREAD[i].y) * texel);
        seen = mix(seen, sum / 5.0, refinement);
    }
    return vec2(seen.x, mix(seen.y, 1.0, max(normal.z, 0.0)));
}

vec3 lightAt(vec3 point, vec3 normal) {
    vec2 seen = surfaceVisibility(point, normal);
    return lightOn(normal, seen.x, seen.y);
}

// Light above 1 brightens a colour only as far as it has room, so it keeps its hue and its detail.
// In the dark, the eye sees little of a thing's own colour.
vec3 reflectedLight(vec3 albedo, vec3 light) {
    const vec3 NIGHT_VISION = vec3(0.25, 0.65, 0.1);
    const float MOST_GREYED = 0.78;
    albedo = mix(albedo, vec3(dot(albedo, NIGHT_VISION)), MOST_GREYED * darkness * darkness);
    float palest = max(max(albedo.r, albedo.g), albedo.b), room = 1.001 - palest;
    float strongest = max(max(light.r, light.g), max(light.b, 1.0)), excess = strongest - 1.0;
    float filled = room + palest * excess;
    return albedo * light * ((filled + excess * room) / (filled * strongest));
}

// Returns the light on open, level ground.
vec3 levelLight() { return lightOn(vec3(0.0, 0.0, 1.0), 1.0, 1.0); }

// Returns the light on the terrain under a point, with its slope and shadows.
vec3 groundLight(vec3 point) {
    LightMap map = lightMapAt(point);
    return directLight * map.direct + ambientLight * map.sky;
}

// Returns the sun's share of that light. It is the most that a cloud's shadow can take away.
float sunShare(vec3 point) {
    LightMap map = lightMapAt(point);
    return directLight.g * map.direct / (directLight.g * map.direct + ambientLight.g * map.sky);
}

// Returns a factor for light that an effect emits, which looks brighter to an eye used to the dark.
float glowGain() {
    const float AT_NIGHT = 2.5;
    return mix(1.0, AT_NIGHT, darkness);
}

// Puts a premultiplied colour behind the clear air's haze.
vec4 inHaze(vec4 color, vec3 point) {
    if (hazePerUnit > 0.0) {
        vec3 passed = hazePassed(point);
        color.rgb = color.rgb * passed + hazeLight(normalize(point), passed) * color.a;
    }
    return color;
}
