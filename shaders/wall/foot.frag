// This pass draws the line on which a wall stands. It is all that the 2D map shows of it.
#include "lib/pixel.glsl"
#include "lib/features.glsl"
#include "lib/output.glsl"
#include "lib/marks.glsl"
#include "lib/light.glsl"

in vec3 place;

void main() {
    float fromMiddle = abs(place.x) / pixelSize(place.y);
    vec4 line = casedLine(feature_color.rgb * glowGain(), feature_width_px, fromMiddle);
    fragColor = line * (feature_color.a * opacity * inFrontOfScene(place.y - place.z));
}
