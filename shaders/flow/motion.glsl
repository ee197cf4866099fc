// This file packs what lines.frag tells animate.frag about the pattern at a pixel.

const float PULSES = 0.0, DASHES = 1.0, ARROWS = 2.0;

// A pattern has two scales, of which the fine one has half the spacing of the coarse one.
struct Motion {
    float phase;  // This is the place within the coarse pattern at time 0, from 0 to 1.
    float rate;   // So many coarse patterns pass in a second.
    float fine;   // This is the fine pattern's share of the look.
    float blur;   // At 1, the pattern is too small to see, and its mean shows.
    float rest;   // This is the line's opacity between its marks.
    float style;
    bool trueSpeed;  // If so, both scales move as fast. If not, they pass as often.
};

const float SHARE_STEPS = 63.0;

// An alpha of 1 overwrites what another line has left.
vec4 packMotion(Motion motion) {
    ivec3 shares = ivec3(vec3(motion.fine, motion.blur, motion.rest) * SHARE_STEPS + 0.5);
    int bits = shares.x | shares.y << 6 | shares.z << 12 | int(motion.style) << 18;
    return vec4(motion.phase, motion.rate, float(bits | int(motion.trueSpeed) << 20), 1.0);
}

Motion unpackMotion(vec4 texel) {
    int bits = int(texel.z);
    vec3 shares = vec3(ivec3(bits, bits >> 6, bits >> 12) & 63) / SHARE_STEPS;
    return Motion(
        texel.x, texel.y, shares.x, shares.y, shares.z, float(bits >> 18 & 3), bits >> 20 != 0);
}
