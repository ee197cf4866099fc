// pixelDensityTexture holds the density in sixteenths, times 64, plus the layer. One sixteenth is a dead zone.
uniform float layerNumber;

float packedBest(float sixteenths) { return 64.0 * min(floor(sixteenths), 250000.0) + mod(layerNumber, 64.0); }
