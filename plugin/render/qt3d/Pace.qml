import QtQml 2.15

// Holds frames back to a cap, and measures their rate. It is no Qt3D node, so it changes no scene.
QtObject {
    property real waitS  // This much time must pass before the next frame.
    // The rate is measured over a sample of steady frames.
    readonly property real leastSampleS: 0.8
    property real sampleS
    property int sampleFrames

    signal measured(real fps)

    function startSample() { sampleS = sampleFrames = 0 }

    // Returns whether this turn of Qt3D's loop may draw a frame. A frame that is not steady says
    // nothing of the usual rate, so it starts a new sample.
    function allowsFrame(turnS, cap, isSteady) {
        waitS -= turnS
        sampleS += turnS
        if (cap > 0 && waitS > 0.5 * turnS)
            return false
        waitS = cap > 0 ? Math.max(waitS + 1 / cap, 0) : 0
        sampleFrames++
        if (!isSteady) {
            startSample()
        } else if (sampleS > leastSampleS && sampleFrames > 2) {
            measured(sampleFrames / sampleS)
            startSample()
        }
        return true
    }
}
