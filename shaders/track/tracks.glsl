// This file finds where a track is now, for the vertex shaders (see effects/track/packing.py).
// A feature is one stretch of a track, and its times are seconds from that stretch's start.
#include "lib/features.glsl"
#include "lib/marks.glsl"
#include "lib/time.glsl"

// A vertex has four texels: its time, height, ground and speed; its anchor and offset; its heading,
// pitch, roll and course on the map; and the map units to a metre.
uniform sampler2D trackVertices;
uniform float turnSeconds;
// The picture starts x seconds behind its moment when the clock reads y + z. It makes up the
// share w of that in each second.
uniform vec4 glide;
#if defined(BY_HEIGHT) || defined(BY_SPEED)
uniform sampler2D rampTexture;
uniform float rampTop;
#endif

vec4 vertexTexel(int vertex, int texel) { return tableTexel(trackVertices, 4 * vertex + texel); }

// Returns the loaded stretch's time as the sum of two numbers, which keeps it smooth for days.
vec2 timeNow() {
    vec4 timing = feature_timing;
    if (timing.w > 0.0)  // It is a loop, with a start, a phase, a rate and a period.
        return vec2(timing.x, timing.w * fract(cycle(timing.z) + timing.y));
    float glided = (differenceOfLarge(clock, glide.yz).x + (clock.y - glide.z)) * glide.w;
    return vec2(timing.x, timing.y - glide.x * clamp(1.0 - glided, 0.0, 1.0));
}

float secondsSince(float time, vec2 now) { return differenceOfLarge(now, vec2(time)).x + now.y; }

// Returns the vertex that starts the leg which the loaded stretch is on.
int legAt(float time) {
    int low = int(feature_extent.x), high = int(feature_extent.y) - 1;
    while (low < high) {
        int middle = (low + high + 1) >> 1;
        bool hasPassed = vertexTexel(middle, 0).x <= time;
        low = hasPassed ? middle : low;
        high = hasPassed ? high : middle - 1;
    }
    return low;
}

// A spot is a vertex, or a place between two.
struct Spot {
    vec2 xy;  // It is measured from the eye.
    vec4 values;  // These are the age, the height, the ground's height and the speed.
};

Spot spotAt(int vertex, vec2 now) {
    vec4 values = vertexTexel(vertex, 0), place = vertexTexel(vertex, 1);
    return Spot(anchorFromEye(place.xy) + place.zw, vec4(secondsSince(values.x, now), values.yzw));
}

// Returns the spot of this age on the way from an older spot to a newer one, or else the nearer.
Spot spotOfAge(Spot older, Spot newer, float age) {
    float span = max(older.values.x - newer.values.x, 1e-9);
    float share = clamp((older.values.x - age) / span, 0.0, 1.0);
    return Spot(mix(older.xy, newer.xy, share), mix(older.values, newer.values, share));
}

vec3 pointOf(Spot spot) {
#ifdef MAP_VIEW
    return vec3(spot.xy, heightFromEye(0.0));
#else
    return vec3(spot.xy, heightFromEye(spot.values.y));
#endif
}

vec4 colorOf(Spot spot) {
#if defined(BY_HEIGHT) || defined(BY_SPEED)
#ifdef BY_HEIGHT
    float share = clamp(spot.values.y / rampTop, 0.0, 1.0);
#else
    float share = clamp(spot.values.w / rampTop, 0.0, 1.0);
#endif
    float texels = float(textureSize(rampTexture, 0).x);
    vec4 color = textureLod(rampTexture, vec2((0.5 + share * (texels - 1.0)) / texels, 0.5), 0.0);
    return vec4(color.rgb, color.a * feature_color.a);
#else
    return feature_color;
#endif
}

// Returns a size in pixels. A negative one is automatic, and shrinks where tracks crowd together.
float roomyPixels(float wanted, float roomShare, float least, float pixel) {
    float room = max(roomShare * feature_room / abs(pixel), least);
    return wanted < 0.0 ? min(-wanted, room) : wanted;
}
