// The weather at the eye, each from 0 to 1.
struct EyeWeather {
    float rain;
    float overcast;
    float gloom;
};

#ifdef MAP_VIEW
EyeWeather weatherAtEye() { return EyeWeather(0.0, 0.0, 0.0); }
#else
uniform sampler2D eyeWeatherTexture;

EyeWeather weatherAtEye() {
    vec4 sums = min(texelFetch(eyeWeatherTexture, ivec2(0), 0), 1.0);
    return EyeWeather(sums.x, sums.y, sums.z);
}
#endif
