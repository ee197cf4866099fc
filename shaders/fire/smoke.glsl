// This part of burning.vert places the sprites of a plume. The numbers are chosen for the look.
//
// Sprites leave at even intervals and move with the wind. The plume is cut into octaves, each twice
// as long as the last. In each, every other sprite fades out, so their number follows its width.
#include "fire/plume.glsl"

const float SPRITES_IN_A_CYCLE = 131072.0;

vec3 centreline(vec3 foot, float x) {
    return foot + vec3(plume_heading * x, plumeHeight(x));
}

// Returns the share of the smoke that shows. It fades in as it leaves the fire.
float leftTheFire(float x) {
    float widened = smoothstep(1.0, 1.12, radius_m(x) / plume_mouth_m);
    return widened * smoothstep(0.0, 1.0, (rise_m(x) + 0.3 * x) / plume_mouth_m);
}

void drawSmoke(float rank) {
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

    float unitsPerMetre = length(plume_heading), radius = radius_m(x) * unitsPerMetre;
    vec3 offAxis = 1.15 * (random.xyz - 0.5);
    offAxis.z *= min(rise_m(x) / radius_m(x), 1.0);
    vec3 position = centreline(foot, x) + offAxis * radius;
    // Where exaggerated ground draws the plume out, larger sprites keep it whole.
    float gap = distance(centreline(foot, x), centreline(foot, x + stride * spacing_m));
    float size = max(radius, min(1.3 * gap, 2.0 * radius)) * (0.8 + 0.5 * random.w);
    float depth = dot(position, viewForward()), shown = nearEyeFade(depth, size) * leftTheFire(x);
    if (shown <= 0.0)
        return;
    // This sprite stands for a share of the smoke between it and the next.
    float through = (passed - first) / span;
    float share = instance.z < 0.0 ? 1.0 : mod(number, 2.0) > 0.5 ? 1.0 - through : 1.0 + through;
    float plumeDepth = opticalDepth(x);
    float own = plumeDepth * min(gap / radius, 1.0) * share;
    own *= min(3.0 * share, 1.0) * shown * shown;
    // Lower qualities leave out puffs that would hardly show.
    own -= selectByQuality(0.05, 0.02, 0.0);
    if (own <= 0.0)
        return;
    // The rest of the front lights a plume too.
    float flames = plume_merging.z * plume_flames_m * unitsPerMetre;
    float firelight = firelightAt(flames, distance(position, foot));
    firelight *= plume_glow * firelightFlickers()[int(instance.x) & 3];
    // Fresh smoke is sooty, and grows paler as it cools.
    vec3 albedo = plume_color.rgb * mix(0.45, 1.0, smoothstep(0.0, 5.0 * plume_flame_m, rise_m(x)));
    Puff puff = Puff(position, size, offAxis, albedo, own, plumeDepth);
    lightPuff(puff, foot - position, firelight);
    particle = vec3(biasedDepth(position, size), size, PLUMES);
    // The billows roll upward and outward, once in a few doublings of the distance.
    seed = random.yzw + random.wxy + vec3(0.0, -0.12, 0.2) * log2(passed + 1.0);
    gl_Position = offsetByPixels(clipPosition(position), sprite * size / pixelSize(depth));
}
