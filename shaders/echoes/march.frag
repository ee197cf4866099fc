// This marches a ray through the voxels, and adds up a translucent volume or nested surfaces.
// The colours stand for values, so they are shaded for shape alone, and stay as bright at night.
#include "lib/pixel.glsl"
#include "lib/output.glsl"
#include "block.glsl"

uniform float echoStep;
uniform float density;
uniform vec4 cutLine;  // These are a section's two ends, which are equal if there is none.
uniform sampler2D emptySpace;
layout(location = 1) out vec4 echoDepth;

const int MOST_STEPS = 1200;
const float OPAQUE_ALPHA = 0.98;

vec3 origin, direction;  // A place on the ray is origin + depth * direction.
vec3 toEye, toLight;     // These are in metres, as normals are.
vec4 total = vec4(0.0);
float depthSum = 0.0;

void addLayer(vec3 color, float alpha, float depth) {
    float weight = alpha * (1.0 - total.a);
    total += weight * vec4(color, 1.0);
    depthSum += weight * depth;
}

// Returns the size of a voxel at a place.
vec3 voxelAt(vec3 place) {
    vec2 growth = 1.0 + warp * abs(place.xy);
    return vec3(2.0 * growth * growth / ((1.0 + warp) * blockLevels.w), 1.0);
}

vec3 metresPerUnit() { return vec3(blockSize.zz, blockLevels.y); }

// Returns the depths between which the ray lies before the section, on the eye's side of it.
vec2 cutDepths() {
    vec2 along = cutLine.zw - cutLine.xy, across = vec2(-along.y, along.x);
    vec2 start = origin.xy - cutLine.xy;
    vec2 ends = vec2(0.0, dot(along, along)) - dot(start, along);
    ends /= dot(direction.xy, along) + 1e-20;
    float through = -dot(start, across) / (dot(direction.xy, across) + 1e-20);
    if (isPerspective() && through < 0.0)
        through = SKY_DEPTH;
    vec2 depths = vec2(min(ends.x, ends.y), min(max(ends.x, ends.y), through));
    return along == vec2(0.0) ? vec2(SKY_DEPTH) : depths;
}

// Returns how far the ray may go on before it can meet an echo.
float freeDepth(vec3 place) {
    vec2 blocks = vec2(textureSize(emptySpace, 0));
    vec2 space = 255.0 * textureLod(emptySpace, 0.5 * place.xy + 0.5, 0.0).xy;
    float block = 2.0 / (blocks.x * length(direction.xy) + 1e-20);
    float overTop = min(block, (place.z - space.y) / max(-direction.z, 1e-20));
    return max(space.x * block, max(overTop, 0.0));
}

#ifdef SURFACES
uniform vec4 lowerSurfaces, upperSurfaces;  // These values rise. Those that are not used are 2.

int surfacesBelow(float value) {
    return int(dot(step(lowerSurfaces, vec4(value)) + step(upperSurfaces, vec4(value)), vec4(1.0)));
}

float surfaceValue(int index) {
    return index < 4 ? lowerSurfaces[index] : upperSurfaces[index - 4];
}

vec3 normalAt(vec3 place) {
    const float REACH_VOXELS = 0.8;
    vec3 reach = REACH_VOXELS * voxelAt(place), slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3 offset = reach * vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        slope[axis] = echoAt(place + offset).x - echoAt(place - offset).x;
    }
    vec3 normal = normalize(slope / (reach * metresPerUnit()) + 1e-12);
    return dot(normal, toEye) < 0.0 ? -normal : normal;
}

// Inner surfaces hide more than outer ones, and each hides most at its rim, like glass.
void addSurface(int index, float depth, bool entering) {
    const float OUTER_DEPTH = 0.16, INNER_DEPTH = 3.0, FAR_SIDE = 0.4, GLOSS = 0.25;
    vec3 normal = normalAt(origin + depth * direction);
    float rank = (float(index) + 1e-3) / (float(surfacesBelow(1.5) - 1) + 1e-3);
    float opticalDepth = density * OUTER_DEPTH * pow(INNER_DEPTH / OUTER_DEPTH, rank * rank);
    float facing = dot(normal, toEye);
    float alpha = 1.0 - exp(-opticalDepth * (entering ? 1.0 : FAR_SIDE) / (0.25 + 0.75 * facing));
    float light = 0.3 + 0.55 * max(dot(normal, toLight), 0.0) + 0.25 * facing;
    float shine = GLOSS * pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 24.0);
    addLayer(paletteAt(surfaceValue(index) + 0.002).rgb * light + shine, alpha, depth);
}

// Draws the surfaces that lie between two samples.
void addStep(vec2 before, vec2 echo, float depth, float stride) {
    int from = surfacesBelow(before.x), to = surfacesBelow(echo.x);
    if (min(before.y, echo.y) < 0.25)
        return;
    for (int i = 0; i < abs(to - from); i++) {
        int index = to > from ? from + i : from - 1 - i;
        float back = (echo.x - surfaceValue(index)) / (echo.x - before.x);
        addSurface(index, depth - back * stride, to > from);
    }
}
#else
// An echo is lit where it weakens toward the light. The step is cut up, so that no class of the
// scale is passed over where the value changes quickly.
void addStep(vec2 before, vec2 echo, float depth, float stride) {
    const int PIECES = 3;
    const float LIGHT_VOXELS = 1.5, CONTRAST = 12.0, DARKEST = 0.35, BRIGHTEST = 1.15;
    vec4 sum = vec4(0.0);
    float levels = density * stride * length(direction * metresPerUnit()) / blockLevels.y;
    for (int i = 0; i < PIECES; i++) {
#ifdef HAS_PRESENCE
        vec2 piece = echo;  // A velocity may fold between two samples.
#else
        vec2 piece = mix(before, echo, (float(i) + 0.5) / float(PIECES));
#endif
        vec4 color = paletteAt(piece.x);
        float alpha = 1.0 - exp(-color.a * piece.y * piece.y * levels / float(PIECES));
        sum += (1.0 - sum.a) * alpha * vec4(color.rgb, 1.0);
    }
    if (sum.a > 0.0) {
        vec3 place = origin + depth * direction;
        vec2 lit = echoAt(place + LIGHT_VOXELS * toLight * voxelAt(place));
#ifdef HAS_PRESENCE
        float fall = 0.1 * (echo.y - lit.y);
#else
        float fall = echo.x - lit.x;
#endif
        float light = clamp(0.72 + CONTRAST * fall, DARKEST, BRIGHTEST);
        addLayer(min(sum.rgb / sum.a * light, 1.0), sum.a, depth);
    }
}
#endif

void march(float near, float far, float jitter) {
    float voxelsPerStep = selectByQuality(1.4, 0.9, 0.6), depth = near, stride = 0.0;
    vec2 before = vec2(0.0);
    for (int i = 0; i < MOST_STEPS && depth <= far && total.a < OPAQUE_ALPHA; i++) {
        vec3 place = origin + depth * direction;
        float free = freeDepth(place);
        float usual = voxelsPerStep / length(direction / voxelAt(place));
        vec2 echo = vec2(0.0);
        if (free == 0.0) {
            echo = echoAt(place);
#ifdef HAS_PRESENCE
            if (stride > 0.0)
#else
            if (stride > 0.0 && paletteAt(max(echo.x, before.x) + 0.002).a > 0.0)
#endif
                addStep(before, echo, depth, stride);
        }
        if (depth == far)
            break;
        bool starts = free > 0.0 || i == 0;
        before = echo;
        stride = min(starts ? usual * (0.5 + jitter) : usual, far - depth);
        depth = min(depth + stride + max(free - stride, 0.0), far);
    }
}

void main() {
    ivec2 pixel = min(int(echoStep) * ivec2(gl_FragCoord.xy), ivec2(screenSize) - 1);
    Ray ray = rayAt(pixel);
    origin = (ray.start - blockOrigin()) / blockScale();
    direction = ray.step / blockScale();
    direction += vec3(equal(direction, vec3(0.0))) * 1e-20;
    toEye = -normalize(direction * metresPerUnit());
    toLight = normalize(vec3(toSun.xy, 0.0) + vec3(0.0, 0.0, 0.6) + 0.4 * toEye);

    vec3 low = (vec3(blockBounds.xy, 0.0) - origin) / direction;
    vec3 high = (vec3(blockBounds.zw, topLevel) - origin) / direction;
    vec3 entries = min(low, high), exits = max(low, high);
    float near = max(max(entries.x, entries.y), max(entries.z, isPerspective() ? 0.0 : -SKY_DEPTH));
    float far = min(min(exits.x, exits.y), min(exits.z, sceneDepthAt(pixel)));
    // This is Jimenez's interleaved gradient noise.
    float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec2 cut = cutDepths();
    if (cut.x >= cut.y)
        cut = vec2(SKY_DEPTH);
    for (int part = 0; part < 2; part++)
        march(part == 0 ? near : max(near, cut.y), part == 0 ? min(far, cut.x) : far, jitter);
    fragColor = withLayerOpacity(total);
    echoDepth = vec4(depthSum / max(total.a, 1e-6) * fragColor.a, 0.0, 0.0, fragColor.a);
}
