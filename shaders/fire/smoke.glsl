// This part of burning.vert places the sprites of a plume. The numbers are chosen for the look.
//
// Sprites leave at even intervals and move with the wind. The plume is cut into octaves, each twice
// as long as the last. In each, every other sprite fades out, so their number follows its width.
#include "lib/eye_weather.glsl"
#include "fire/plume.glsl"

const float SPRITES_IN_A_CYCLE = 131072.0;
const float SMOKE_KIND = 2.0;

vec3 centreline(vec3 foot, float x) {
    return foot + vec3(plume_heading * x, height_m(x) * heightToScene.x);
}

// `share` is how much of the smoke between it and the next sprite this one stands for.
float smokeAlpha(float x, float gap_m, float share) {
    float radius = radius_m(x);
    float alpha = 1.0 - exp(-opticalDepth(x) * min(gap_m / radius, 1.0) * share);
    // It fades in as it leaves the fire.
    float widened = smoothstep(1.0, 1.12, radius / plume_mouth_m);
    float risen = smoothstep(0.0, 1.0, (rise_m(x) + 0.3 * x) / (1.5 * plume_mouth_m));
    return alpha * (min(share * 3.0, 1.0) * widened * risen);
}

// Thick smoke shades its own underside, and thin smoke takes on the sky's blue.
vec3 smokeColor(float x, vec3 offCentre) {
    float thick = 1.0 - exp(-0.15 * opticalDepth(x));
    float nearGround = fadeOut(0.0, 8.0 * plume_flame_m, rise_m(x));
    float sunny = 1.0 + thick * (0.9 * dot(offCentre, toSun) - 0.3 * nearGround - 0.15);
    vec3 thinColor = mix(plume_color.rgb, horizon * 0.8, 0.22);
    return mix(thinColor, plume_color.rgb, thick) * sunny * particleDaylight();
}

void drawSmoke(float rank) {
    // A sprite nearer to the eye than this share of its size is dropped.
    const float NEAREST = 0.2;
    float spacing_m = plume_length_m / (BATCH * (exp2(OCTAVES) - 1.0)), count = abs(instance.z);
    float span = BATCH * exp2(instance.y), stride = span / count;
    if (rank >= count)
        return;
    float travelled = SPRITES_IN_A_CYCLE * cycle(plume_wind_m_s / spacing_m / SPRITES_IN_A_CYCLE);
    float first = span - BATCH;
    // The further end of the octave is drawn first.
    vec3 foot = plumeFoot();
    vec3 near = centreline(foot, first * spacing_m);
    vec3 far = centreline(foot, (first + span) * spacing_m);
    bool recedes = dot(far - near, isPerspective() ? near + far : viewForward()) > 0.0;
    float number = floor((travelled - first) / stride) - (recedes ? count - 1.0 - rank : rank);
    float passed = travelled - number * stride, x = passed * spacing_m;
    vec4 random = random4(ivec3(int(mod(number * stride, SPRITES_IN_A_CYCLE)), int(instance.x), 7));

    float unitsPerMetre = length(plume_heading), radius = radius_m(x);
    vec3 stray = (random.xyz - 0.5) * radius;
    float above_m = height_m(x) + stray.z * min(rise_m(x) / radius, 1.0);
    vec3 position = foot
        + vec3(plume_heading * x + stray.xy * unitsPerMetre, above_m * heightToScene.x);
    float size = radius * (0.85 + 0.45 * random.w) * unitsPerMetre;
    float depth = dot(position, viewForward());
    if (isPerspective() && depth < NEAREST * size)
        return;
    float through = (passed - first) / span;
    float share = instance.z < 0.0 ? 1.0 : mod(number, 2.0) > 0.5 ? 1.0 - through : 1.0 + through;
    float alpha = smokeAlpha(x, stride * spacing_m, share);
    alpha *= isPerspective() ? smoothstep(NEAREST, 1.0, depth / size) : 1.0;
    tint = vec4(smokeColor(x, random.xyz - 0.5), alpha);
    float firelight = exp(-rise_m(x) / (0.8 * plume_flame_m));
    firelight *= min(2.0 * plume_flame_m / plume_mouth_m, 1.0);
    particle = vec4(biasedDepth(position, size), size, SMOKE_KIND, firelight);
    seed = vec3(random.yz + random.wx, random.x + 0.1 * log2(passed + 1.0));
    sun = toScreenAxes(toSun);
    gl_Position = offsetByPixels(clipPosition(position), sprite * size / pixelSize(depth));
}
