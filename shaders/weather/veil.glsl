// This file shapes a veil for drops.vert: snow that a gale drives along, or a sheet of rain. It
// moves like a flake or a drop. The numbers set the look.

flat out vec3 veil;  // These are its place in the noise, and its width in scene units.

#ifdef SNOW
const float WIDTH = 0.045, LENGTH = 0.16;  // They are shares of its lattice.

vec3 veilDirection(Drop drop) {
    return normalize(vec3(inverse(footprintToMetres()) * feature_wind_m_s, -2.0));
}

vec4 veilColor(Drop drop, float lattice) {
    const float GALE_M_S = 16.0, ALPHA = 0.12;
    float blown = smoothstep(VEILS_FROM_M_S, GALE_M_S, length(feature_wind_m_s));
    return vec4(flakeLight(), 1.0) * (blown * ALPHA);
}
#else
const float WIDTH = 0.07, LENGTH = 0.2;

vec3 veilDirection(Drop drop) { return normalize(drop.velocity); }

// A sheet is a denser part of the rain's haze, so it is as faint as that is.
vec4 veilColor(Drop drop, float lattice) {
    const float MOST_ALPHA = 0.16, FULL_OPTICAL_DEPTH = 0.5;
    float opticalDepth = feature_extinction.x * drop.strength * lattice / drop.unitsPerMetre;
    return vec4(fallingLight(), 1.0) * (MOST_ALPHA * min(opticalDepth / FULL_OPTICAL_DEPTH, 1.0));
}
#endif

void drawCorner(Drop drop, int corner) {
    float lattice = smallestLattice * exp2(2.0 * drop.shell) * (0.6 + 0.8 * drop.size);
    vec3 direction = veilDirection(drop), toEye = normalize(drop.position);
    vec3 across = normalize(cross(direction, toEye));
    // Seen along its motion, it is no shorter than it is wide.
    vec3 along = LENGTH * direction + WIDTH * cross(toEye, across);
    sprite = triangleCorner(corner);
    vec3 offset = lattice * (sprite.x * along + sprite.y * WIDTH * across);
    veil = vec3(fract(vec2(37.0, 91.0) * drop.size), WIDTH * lattice);
    // One that is about to pass the eye fades.
    dropColor = veilColor(drop, lattice) * drop.alpha * smoothstep(0.15, 0.4, dropDepth / lattice);
    // It stays within the weather's edge.
    float inside_m = weatherAt(drop.position.xy - anchorFromEye(feature_anchor)).x;
    float reach = LENGTH * length(direction.xy) + WIDTH;
    dropColor *= smoothstep(1.0, 1.5, inside_m * drop.unitsPerMetre / (reach * lattice));
    gl_Position = dropColor.a > 0.002 ? clipPosition(drop.position + offset) : CULLED_VERTEX;
}
