uniform vec2 clock;  // effect time in seconds: whole steps, and the remainder

const float TAU = 6.28318530718;

// The fraction of a cycle reached now, as smooth after days as in the first minute.
float cycle(float perSecond) {
    return fract(fract(clock.x * perSecond) + clock.y * perSecond);
}
