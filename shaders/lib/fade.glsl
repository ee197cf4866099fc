// fadeOut() is 1 up to `full`, and 0 from `gone` on.
// It is needed because GLSL leaves smoothstep() undefined with reversed edges.
#define fadeOut(full, gone, x) (1.0 - smoothstep(full, gone, x))
