// This file reads the weather at the eye, which the weather effect sums into one texel.

// Each value runs from 0 to 1.
struct EyeWeather {
    float rain;
    float overcast;
    float gloom;  // Clouds block this share of the daylight.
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

// Returns the light that falls on smoke and dust, which clouds dim. It is 1 under a clear sky.
float particleDaylight() {
    const float DEEPEST_DIMMING = 0.8;
    return 1.0 - DEEPEST_DIMMING * weatherAtEye().gloom;
}
