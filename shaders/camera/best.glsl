// This file packs a pixel density and its layer into one float, so that blending keeps the best.
// The density counts sixteenths of a pixel to a metre, plus 2. A count of 1 marks a dead zone.
uniform float layerNumber;

const float LAYERS = 64.0;
const float MOST_SIXTEENTHS = 250000.0;  // A float holds this times LAYERS exactly.

float packedBest(float sixteenths) {
    return LAYERS * min(floor(sixteenths), MOST_SIXTEENTHS) + mod(layerNumber, LAYERS);
}
