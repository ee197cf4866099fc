// This part of particles.vert shapes and lights each kind of sprite. All numbers here are chosen
// for the look. Each dress() sets the outputs, and returns the corner's offset in radii.

struct Particle {
    Motion motion;
    float age, radius, radius_px;
    vec4 color;
    vec4 launch, place;  // These are its random numbers.
};

// Returns the particle's colour in the light of the day, as far as it does not glow.
vec4 litColor(vec4 color) {
    vec3 light = min(levelLight(), 1.0) * particleDaylight();
    return vec4(color.rgb * mix(light, vec3(1.0), feature_glow), color.a);
}

#if defined(SMOKE)
#include "lib/puff.glsl"

vec2 dress(Particle it) {
    // Where a colour is warm and bright, the smoke burns. That is how an explosion glows.
    float burns = min(10.0 * feature_glow, 1.0) * smoothstep(0.15, 0.6, it.color.r - it.color.b);
    float glow = max(feature_glow, burns);
    float grown = max(smoothstep(0.0, 0.04, it.age), burns);  // A flash does not fade in.
    tint = vec4(it.color.rgb * glow * (1.0 + 2.0 * burns), grown);
    float opticalDepth = -1.3 * log(1.0 - 0.92 * it.color.a);
    vec3 offAxis = it.motion.stray / max(1.5 * length(it.motion.stray), it.radius);
    vec3 albedo = it.color.rgb * (1.0 - glow);
    float plumeDepth = 2.2 * opticalDepth;
    Puff puff = Puff(it.motion.position, it.radius, offAxis, albedo, opticalDepth, plumeDepth);
    lightPuff(puff, vec3(0.0), 0.0);
    seed = it.place.zxy + it.launch.yzw + vec3(0.0, -0.2, 0.3) * it.age;
    return sprite;
}
#elif defined(FLAME)
#include "lib/flame.glsl"

out vec2 field;         // It is the place in the turbulence, which neighbours share.
flat out float flying;  // It is 0 at the source, and 1 once the flame has left it.
flat out vec4 burning;  // It holds the fuel, the added heat, the detail and a mipmap level.

vec2 dress(Particle it) {
    const float GRAVITY = 9.81, STRETCH = 1.8, RAISED_RADII = 0.9, SHEETS = 4.0;
    const float DOT_PX = 2.0, DETAILED_PX = 6.0;
    // A flame leans in the wind as it would under its own buoyancy.
    float usual = it.radius * 0.5 * (feature_scales.x + feature_scales.y)
        / max(mix(feature_scales.x, feature_scales.y, it.age), 1e-3);
    float usual_m = max(0.5 * feature_size * max(feature_scales.x, feature_scales.y), 0.1);
    vec2 blown = feature_wind_m_s * min(feature_drag_per_s / 0.3, 1.0);
    vec3 rising = feature_axis * feature_speed_m_s.y + vec3(1.3 * blown, sqrt(GRAVITY * usual_m));
    vec3 axis = toScreenAxes(normalize(toScene(rising) + vec3(0.0, 0.0, 1e-6)));
    vec2 along = normalize(axis.xy + vec2(1e-4, 0.05)), across = vec2(along.y, -along.x);
    float detail = smoothstep(DOT_PX, DETAILED_PX, it.radius_px);
    sprite.x *= sprite.y > 0.0 ? mix(1.0, FLAME_TOP_WIDTH, detail) : 1.0;
    float stretch = mix(1.0, STRETCH, length(axis.xy));
    vec2 offset = sprite.x * across + (sprite.y * stretch + RAISED_RADII * detail) * along;

    // All of a source's flames are cut from a few sheets of turbulence, so they burn as one.
    vec2 fromSource = (toScreenAxes(it.motion.travel).xy + offset * it.radius) / usual;
    field = vec2(1.2 * dot(fromSource, across), 0.26 * dot(fromSource, along));
    float sheet = floor(it.launch.w * SHEETS) / SHEETS + float(feature_spots.y > 1.0) * it.place.w;
    float risen = 10.0 * cycle(0.06 * inversesqrt(usual_m));
    seed = vec3(sheet + 0.137 * feature_seed, risen + 7.0 * sheet, 2.6 * sheet);

    // A flame does not turn pale as it fades, but is eaten away. The cone's rim is its coolest.
    float rim = it.launch.y * smoothstep(0.0, 0.35, it.age);
    rim *= min(8.0 - 8.0 * feature_cone_cosine, 1.0);
    float fuel = 1.5 * (sqrt(it.color.a) - 1.0) - 1.3 * rim + 0.05 - 0.1 * it.age;
    fuel -= 1.2 * fadeOut(0.0, 0.1, it.age);
    float brightest = max(max(it.color.r, it.color.g), max(it.color.b, 1e-4));
    vec3 hue = it.color.rgb / brightest;
    float cold = smoothstep(0.0, 0.25, max(hue.g, hue.b) - hue.r);
    float heat = 0.24 * (hue.g - 0.2) * (1.0 - cold) - 0.05 * rim;
    flying = smoothstep(0.0, 0.5, length(it.motion.travel) / it.radius - 0.3);
    burning = vec4(fuel, heat, detail, flameLevel(it.radius_px * pixelRatio));
    tint = vec4(mix(pow(hue, vec3(0.08)), hue, cold) * pow(brightest, 0.3), cold);
    // Below the best quality, what is left of the last shreds is not drawn.
    return fuel < selectByQuality(-0.9, -1.2, -1.6) ? vec2(0.0) : offset;
}
#elif defined(SPARK)
// A spark trails as far as it moves during the exposure.
vec2 dress(Particle it) {
    const float EXPOSURE_S = 0.025, LONGEST_TRAIL_RADII = 12.0;
    tint = litColor(it.color);
    vec3 before = it.motion.position - toScene(it.motion.velocity_m_s) * EXPOSURE_S;
    vec2 trail = clipToPixel(clipPosition(it.motion.position)) - clipToPixel(clipPosition(before));
    vec2 along = normalize(trail + vec2(0.0, 1e-4));
    float stretch = 1.0 + min(0.5 * length(trail) / it.radius_px, LONGEST_TRAIL_RADII);
    return sprite.x * vec2(along.y, -along.x) + sprite.y * stretch * along;
}
#else
vec2 dress(Particle it) {
    tint = litColor(it.color);
    return sprite;
}
#endif
