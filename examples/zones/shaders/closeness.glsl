// The format of zoneClosenessTexture. Closeness runs from 0 at a zone's edge to 1 at its point.
// All layers share a target, so a texel holds its layer's number too, and the upper layer wins.

uniform float layerNumber;

float packCloseness(float closeness) { return 2.0 * layerNumber + closeness; }

// Returns 0 for a texel that is empty or belongs to another layer.
float unpackCloseness(float texel) {
    float closeness = texel - 2.0 * layerNumber;
    return closeness <= 1.0 ? max(closeness, 0.0) : 0.0;
}
