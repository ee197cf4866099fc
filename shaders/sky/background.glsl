// This file draws what lies behind QGIS's scene: the sky with its sun, moon and stars, and a plain
// that carries the ground on to the horizon. The numbers here are chosen for the look.
#include "lib/fade.glsl"
#include "lib/light.glsl"
#include "lib/pixel.glsl"
#include "lib/random.glsl"

uniform vec3 background;  // This is the colour of QGIS's own, in sRGB.
uniform float skyShare;   // The sky replaces this much of it.
uniform vec3 sunInSky, moonInSky, starOrigin, starPole;
uniform vec2 groundAnchor;
uniform vec4 groundBounds;  // These are the corner, from the anchor, and the size.
uniform float plainHeight_m;
uniform sampler2D meanGroundTexture;

const float DISC_RADIUS = 0.009;  // This is twice the true angle, which is how large they feel.

float pixelAngle() { return 2.0 / (projectionMatrix[1][1] * screenSize.y); }

float discCover(float fromCentre) {
    return clamp((DISC_RADIUS - fromCentre) / pixelAngle() + 0.5, 0.0, 1.0);
}

vec3 sunAndHalo(vec3 direction) {
    const float DISC = 60.0, HALO = 0.5, HALO_RADIUS = 0.06, GLARE = 6.0, GLARE_RADIUS = 0.012;
    float fromSun = distance(direction, sunInSky);
    vec2 spread = fromSun / vec2(HALO_RADIUS, GLARE_RADIUS);
    spread = 1.0 / (1.0 + spread * spread);
    float glow = DISC * discCover(fromSun) + HALO * spread.x + GLARE * spread.y;
    return sunlight * (glow * float(toSun == sunInSky));
}

// The stars are made up, but turn about the true pole.
vec3 stars(vec3 direction) {
    const float CELLS = 110.0, BRIGHTEST = 1.1, FAINTEST = 0.014, RADIUS = 0.0004;
    vec3 place = CELLS * (direction * mat3(starOrigin, cross(starPole, starOrigin), starPole));
    vec4 chance = random4(ivec3(floor(place)));
    vec3 star = floor(place) + 0.2 + 0.6 * chance.xyz;
    float radius = max(RADIUS, 0.55 * pixelAngle());
    float off = distance(normalize(star) * CELLS, place) / (CELLS * radius);
    float strength = min(FAINTEST / (chance.w + 1e-3), BRIGHTEST) - FAINTEST;
    strength *= step(abs(length(star) - CELLS), 0.2) * exp(-off * off) * RADIUS / radius;
    return strength * mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.85, 1.0), chance.x);
}

// The moon is a ball that the sun lights, which gives it its phase.
vec4 moon(vec3 direction) {
    const vec3 COLOR = vec3(1.0, 0.97, 0.9), HALO_COLOR = vec3(0.6, 0.8, 1.0);
    const float HALO = 0.05, HALO_RADIUS = 0.03, EARTHSHINE = 0.012, BY_DAY = 0.3;
    vec3 offset = (direction - moonInSky) / DISC_RADIUS;
    vec3 normal = offset - moonInSky * sqrt(max(1.0 - dot(offset, offset), 0.0));
    vec3 ripples = sin(4.0 * normal + 2.0 * sin(3.0 * normal.yzx + 1.0));
    float seas = 0.8 + 0.2 * clamp(ripples.x + ripples.y + ripples.z, -1.0, 1.0);
    float lit = smoothstep(0.0, 0.15, dot(normal, sunInSky)) * seas + EARTHSHINE * darkness;
    float fromMoon = length(offset) * DISC_RADIUS, cover = discCover(fromMoon);
    float fullness = 0.5 - 0.5 * dot(moonInSky, sunInSky), spread = fromMoon / HALO_RADIUS;
    float halo = HALO * darkness * fullness * fullness / (1.0 + spread * spread);
    return vec4(COLOR * cover * lit * mix(BY_DAY, 1.0, darkness) + HALO_COLOR * halo, cover);
}

vec3 skyWithBodies(vec3 direction, float overcast) {
    const float NEAR_MOON = 0.9995, STARRY = 0.7, LOW_SINE = 0.15;
    vec3 bodies = sunAndHalo(direction);
    if (darkness > 0.0 || dot(direction, moonInSky) > NEAR_MOON) {
        vec4 disc = moon(direction);
        float starry = smoothstep(STARRY, 1.0, darkness) * min(direction.z / LOW_SINE, 1.0);
        bodies += disc.rgb + stars(direction) * starry * (1.0 - disc.a);
    }
    float risen = min(direction.z / DISC_RADIUS, 1.0);  // They sink into the haze.
    return skyLight(direction) + bodies * (risen * (1.0 - overcast));
}

// Returns how far a point lies inside the ground's rectangle, along each axis.
vec2 insideGround(vec3 point) {
    vec2 fromCorner = point.xy - anchorFromEye(groundAnchor) - groundBounds.xy;
    return min(fromCorner, groundBounds.zw - fromCorner);
}

float groundSide() { return min(groundBounds.z, groundBounds.w); }

// The plain has the mean colour of the ground in view, and is lost in a mist further out.
vec3 plainLight(vec3 direction) {
    // The mist hides half at a distance of this many of the ground's sides, and the eye's heights.
    const float MIST_SIDES = 0.3, MIST_HEIGHTS = 3.0;
    const float HAZY_SINE = 0.03;  // However clear the air, it fades this near the horizon.
    vec3 light = texelFetch(meanGroundTexture, ivec2(0), 0).rgb;
    light = mix(light, reflectedLight(light, levelLight()), lightsGround);
    float below = max(-heightFromEye(plainHeight_m), 1.0), sine = max(-direction.z, 1e-5);
    vec3 point = direction * (below / sine);
    vec2 outside = min(insideGround(point), 0.0);
    outside /= MIST_SIDES * groundSide() + MIST_HEIGHTS * below;
    vec3 passed = hazePassed(point) * (min(sine / HAZY_SINE, 1.0) / (1.0 + dot(outside, outside)));
    return light * passed + hazeLight(direction, passed);
}

vec3 backgroundLight(vec3 direction, float overcast) {
    const float DITHER = 0.008;
    const vec2 DITHER_STEPS = vec2(0.7548777, 0.5698403);  // They spread values evenly over a grid.
    vec3 light;
    if (direction.z > 0.0)
        light = skyWithBodies(direction, overcast);
    else
        light = plainLight(direction);
    return light + sqrt(light.g) * DITHER * (fract(dot(gl_FragCoord.xy, DITHER_STEPS)) - 0.5);
}

// Returns how far the ground has merged into the background, toward the scene's edge.
float pastGroundsEdge(vec3 point, float depth) {
    const float SHARE_OF_SIDE = 0.04, SHARE_OF_DEPTH = 0.1, OUTSIDE = -2.0;
    vec2 inside = insideGround(point);
    float width = min(SHARE_OF_SIDE * groundSide(), SHARE_OF_DEPTH * depth);
    float share = min(inside.x, inside.y) / width;
    return share > OUTSIDE && isPerspective() ? skyShare * fadeOut(0.0, 1.0, share) : 0.0;
}
