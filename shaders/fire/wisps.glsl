// This part of burning.vert places the wisps of smoke that rise all along a front, and feed its
// plumes. A line of fire lifts its smoke at a steady speed, so they lean in straight lines. The
// numbers are chosen for the look.

// Draws one puff of a wisp that stands for the smoke of `cell` scene units of front.
void drawWisp(float rank, float cell, float number) {
    const float WIDENING_SLOPE = 0.12, OPTICAL_DEPTH = 0.38;
    const float FAINT_PX = 1.0, FULL_PX = 2.5;
    float count = selectByQuality(4.0, 8.0, BATCH);
    ivec3 key = ivec3(int(number), 0, 200);
    vec4 own = random4(key);
    // The faintest wisps are left out below the best quality.
    if (rank >= count || own.w < selectByQuality(0.6, 0.35, 0.0))
        return;
    float flame = feature_flame_m * feature_units_per_metre;
    vec3 velocity = vec3(feature_wind, UPDRAFT * sqrt(GRAVITY * feature_flame_m)
        * feature_units_per_metre);
    vec3 path = WISP_CELLS * cell * normalize(velocity);
    path.z *= uprightScale / feature_units_per_metre;
    vec3 foot = positionFromEye(feature_anchor, feature_start) + vec3(0.0, 0.0, 0.4 * flame);

    // The further end is drawn first.
    Life life = lifeAt(WISP_CELLS * cell / length(velocity), own.x);
    bool recedes = dot(path, isPerspective() ? foot + 0.5 * path : viewForward()) > 0.0;
    float born = floor(life.age * count) - (recedes ? count - 1.0 - rank : rank);
    float age = life.age - born / count;
    key.y = 1 + int(mod(life.number * count + born, LIVES * count));
    vec4 random = random4(key);

    float radius = 0.45 * flame + 0.03 * cell + WIDENING_SLOPE * WISP_CELLS * cell * age;
    vec3 offAxis = 1.1 * (random.xyz - 0.5);
    vec3 fromFoot = path * age + offAxis * radius;
    fromFoot.xy += (own.yz - 0.5) * 0.25 * age * length(path);
    fromFoot.z = max(fromFoot.z, 0.6 * radius * min(4.0 * age, 1.0));
    vec3 position = foot + fromFoot;
    float size = radius * (1.15 + 0.6 * random.w);
    float depth = dot(position, viewForward()), pixel = pixelSize(depth);
    float shown = nearEyeFade(depth, size) * smoothstep(FAINT_PX, FULL_PX, 0.3 * cell / pixel);
    if (shown <= 0.0)
        return;
    // A few dense wisps with clear air between them show more of the fire than an even veil.
    float thickness = OPTICAL_DEPTH * feature_smoke * feature_vigour;
    thickness *= 0.15 + 2.0 * own.w * own.w * own.w;
    thickness *= pow(4.0 * flame / cell, 0.3) * pow(feature_flame_m, 0.35);
    thickness *= smoothstep(0.3, 1.6, age * length(path) / flame) * (1.0 - age) * (1.0 - age);
    float opticalDepth = thickness * shown * 12.0 / count;
    Puff puff = Puff(position, size, offAxis, feature_smoke_color, opticalDepth, 2.5 * thickness);
    float firelight = firelightAt(sqrt(flame * cell), length(fromFoot));
    lightPuff(puff, -fromFoot, firelight * feature_glow * firelightFlickers()[int(number) & 3]);
    particle = vec3(biasedDepth(position, size), size, WISPS);
    seed = random.yzw + random.wxy + vec3(0.0, -0.3, 0.5) * age;
    gl_Position = offsetByPixels(clipPosition(position), sprite * size / pixel);
}
