// This file gives the effect time.

uniform vec2 clock;  // The time in seconds is the sum of whole steps in x and a remainder in y.

const float TAU = 6.28318530718;

// Returns the fraction of a cycle that has passed now. It is as smooth after days as at the start.
float cycle(float perSecond) {
    return fract(fract(clock.x * perSecond) + clock.y * perSecond);
}
