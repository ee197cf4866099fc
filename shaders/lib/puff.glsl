// This file lights and draws a puff of smoke on a sprite that spans the unit circle. The vertex
// shader calls lightPuff(), and the fragment shader puffSprite(). The numbers are for the look.
#include "lib/view.glsl"

#ifdef VERTEX_STAGE
#define PUFF_VARYING flat out
#else
#define PUFF_VARYING flat in
#endif

// xyz points to the sun along the sprite's axes. w is how far the puff lies on its plume's sunny
// side, in the plume's radii.
PUFF_VARYING vec4 puffSun;
PUFF_VARYING vec4 puffDirect;   // It holds the scattered sunlight, and the plume's self-shading.
PUFF_VARYING vec4 puffAmbient;  // It holds the scattered skylight, and the puff's optical depth.
PUFF_VARYING vec4 puffFire;  // It holds the way to the fire, its light, and a mipmap level.

#include "lib/firelight.glsl"

#ifdef VERTEX_STAGE
#include "lib/particle.glsl"
#include "lib/eye_weather.glsl"

struct Puff {
    vec3 position;
    float radius;
    vec3 offAxis;  // It is the offset from the middle of its plume, in the plume's radii.
    vec3 albedo;
    float opticalDepth, plumeDepth;  // They are through the puff, and through its whole plume.
};

void lightPuff(Puff puff, vec3 toFire, float firelight) {
    const float SUN_SHARE = 0.9, SKY_SHARE = 0.7, FORWARD_GAIN = 1.3, SCATTERED_AGAIN = 0.07;
    float thick = 1.0 - exp(-0.7 * puff.plumeDepth), daylight = particleDaylight();
    // Thin smoke scatters sunlight forward, so it is bright against the sun.
    vec3 ray = isPerspective() ? normalize(puff.position) : viewForward();
    float ahead = max(dot(ray, toSun), 0.0);
    float phase = 1.0 + FORWARD_GAIN * ahead * ahead * ahead * ahead * (1.0 - 0.5 * thick);
    puffSun = vec4(toScreenAxes(toSun), dot(puff.offAxis, toSun));
    vec3 sun = directLight * sunVisibility(puff.position) * daylight;
    puffDirect = vec4(puff.albedo * sun * SUN_SHARE * phase * daylight, 1.8 * thick);
    vec3 sky = ambientLight * (1.0 + 0.3 * thick * puff.offAxis.z) + SCATTERED_AGAIN * sun;
    puffAmbient = vec4(puff.albedo * sky * SKY_SHARE * daylight, puff.opticalDepth);
    float radius_px = pixelRatio * puff.radius / pixelSize(dot(puff.position, viewForward()));
    vec3 fire = toScreenAxes(toFire) / (length(toFire) + 0.3 * puff.radius);
    float reflected = (0.14 + 0.65 * puff.albedo.r) * mix(0.35, 1.5, darkness);
    // A software renderer reads a whole mipmap level twice as fast.
    float level = log2(42.0 / radius_px);
    puffFire = vec4(fire.xy, firelight * reflected, selectByQuality(ceil(level), level, level));
}
#else
uniform sampler2D puffTexture;

float puffBillow = 0.0;  // puffSprite() sets it to the height of the billows, about 0.

// Returns premultiplied light. The billows roll as `seed` moves.
vec4 puffSprite(vec2 sprite, vec3 seed) {
    const float COARSE_SCALE = 0.12, FINE_SCALE = 0.33, FINE_LEVELS = 1.5;
    float dome = 1.0 - dot(sprite, sprite), level = puffFire.w;
    if (dome <= 0.0)
        return vec4(0.0);
    vec4 billows = textureLod(puffTexture, COARSE_SCALE * sprite + seed.xy, max(level, 0.0)) - 0.5;
    float detail = clamp(selectByQuality(-2.0, 0.5, 1.5) - level, 0.0, 1.0);
    if (detail > 0.0) {
        vec2 tiles = FINE_SCALE * sprite + seed.zx + 0.16 * billows.wx;
        vec4 fine = textureLod(puffTexture, tiles, max(level + FINE_LEVELS, 0.0)) - 0.5;
        billows += detail * vec4(0.42, 0.42, 0.42, 0.7) * fine;
    }
    puffBillow = billows.x;
    // Thick smoke has round billows, and thin smoke frays into wisps.
    float shading = puffDirect.w, solid = smoothstep(0.5, 1.7, shading);
    float bulge = dot(billows.xw, mix(vec2(0.4, 1.5), vec2(1.25, 0.45), solid));
    float thickness = max(dome - 0.22 + bulge * min(3.0 * dome, 1.0), 0.0);
    float alpha = 1.0 - exp(-1.8 * puffAmbient.w * thickness * min(1.6 * thickness, 1.0));

    billows.xyz *= solid;
    vec3 normal = normalize(vec3(0.8 * sprite - 1.3 * billows.yz, 0.45 + 0.4 * thickness));
    // The sun is dimmed by the smoke that it has crossed, and creases see less of the sky.
    float sunward = 1.3 * puffSun.w + 0.8 * dot(normal, puffSun.xyz) + 0.8 * billows.x;
    float crossed = max(0.85 - sunward, 0.0);
    float open = 1.0 + 0.3 * solid * normal.y + 0.9 * billows.x;
    float toward = max(0.55 + 0.75 * dot(normal.xy, puffFire.xy) + 0.5 * billows.x, 0.06);
    vec3 light = puffDirect.rgb * exp(-shading * crossed) + puffAmbient.rgb * open
        + FIRELIGHT * puffFire.z * toward;
    return vec4(light, 1.0) * alpha;
}
#endif
