// This file reads the current strike from the table of effects/weather/lightning.py.
#include "lib/particle.glsl"
#include "lib/table.glsl"

in vec4 vertexPosition;
in vec4 instance;  // x is the strike's place in its slot of time.

uniform sampler2D strikes;
uniform vec2 layerAnchor;
uniform float slotCount;
uniform float clockSpeed;  // No strike shows while the clock is sped up: it would flash too often.

// A flash starts within this share of its slot, at the same instant in every layer, and is over
// before the next can start. It has one peak, as each return stroke would count as a flash.
const float LATEST_START = 0.3;
const float LASTS = 0.65;

struct Strike {
    vec3 foot;  // It is measured from the eye.
    vec3 size;  // This is the height up to the cloud, in the scene units of each axis.
    float glow;  // Its light spreads this far.
    float brightness;
    vec4 random;
};

Strike strikeNow() {
    float slots = clock.y * float(SLOTS_PER_S);
    int slot = int(clock.x) * SLOTS_PER_S + int(slots), count = int(slotCount);
    float age = (fract(slots) - LATEST_START * random4(ivec3(slot, 0, 0)).x) / LASTS;
    int row = (slot < 0 ? 0 : slot % count) * STRIKES_PER_SLOT + int(instance.x);
    vec4 place = tableTexel(strikes, 2 * row);
    vec3 more = tableTexel(strikes, 2 * row + 1).xyz;
    float metresPerUnit = more.x, clearance_m = more.y;
    bool isLit = clockSpeed <= 1.0 && metresPerUnit > 0.0 && age > 0.0 && age < 1.0;
    float brightness = isLit ? (1.0 - age) * (1.0 - age) : 0.0;
    // The automatic gap under the cloud is not exaggerated; see loadWeather().
    float height = (place.w - clearance_m) * heightToScene.x + clearance_m * uprightScale;
    vec3 size = vec3(vec2(height / (uprightScale * max(metresPerUnit, 1e-9))), height);
    float glow = max(more.z / max(metresPerUnit, 1e-9), size.x);
    vec3 foot = positionFromEye(layerAnchor, place.xyz);
    return Strike(foot, size, glow, brightness, random4(ivec3(slot, row, 1)));
}
