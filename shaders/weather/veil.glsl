// This file shapes a veil of snow that a gale drives along, for drops.vert. It moves like a flake.
// The numbers set the look.

flat out vec3 veil;  // These are its place in the noise, and its width in scene units.

void drawCorner(Drop drop, int corner) {
    const float GALE_M_S = 16.0, ALPHA = 0.22;
    const float WIDTH = 0.045, LENGTH = 0.16;  // They are shares of its lattice.
    float lattice = smallestLattice * exp2(2.0 * drop.shell) * (0.6 + 0.8 * drop.size);
    float blown = smoothstep(VEILS_FROM_M_S, GALE_M_S, length(feature_wind_m_s));
    vec3 downwind = normalize(vec3(inverse(footprintToMetres()) * feature_wind_m_s, -2.0));
    vec3 toEye = normalize(drop.position), across = normalize(cross(downwind, toEye));
    // Seen along the wind, it is no shorter than it is wide.
    vec3 along = LENGTH * downwind + WIDTH * cross(toEye, across);
    sprite = triangleCorner(corner);
    vec3 offset = lattice * (sprite.x * along + sprite.y * WIDTH * across);
    gl_Position = blown > 0.0 ? clipPosition(drop.position + offset) : CULLED_VERTEX;
    veil = vec3(fract(vec2(37.0, 91.0) * drop.size), WIDTH * lattice);
    // One that is about to pass the eye fades.
    float alpha = drop.alpha * blown * ALPHA * smoothstep(0.15, 0.4, dropDepth / lattice);
    dropColor = vec4(flakeLight(), 1.0) * alpha;
}
