// The weather at the eye, each from 0 to 1.
struct Here {
    float rain;
    float overcast;
    float gloom;
};

#ifdef MAP_VIEW
Here weatherHere() { return Here(0.0, 0.0, 0.0); }
#else
uniform sampler2D eyeWeatherTexture;

Here weatherHere() {
    vec4 sums = min(texelFetch(eyeWeatherTexture, ivec2(0), 0), 1.0);
    return Here(sums.x, sums.y, sums.z);
}
#endif
