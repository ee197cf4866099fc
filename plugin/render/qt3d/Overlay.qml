import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Logic 2.15
import Qt3D.Render 2.15

// What all passes in one scene share: the clock, and the decision to reuse QGIS's last picture.
Entity {
    id: overlay

    property QtObject postLayer
    property QtObject changeArbiter
    readonly property alias effectsLayer: effectsLayer

    // Effect time is timeS at the instant epochMs, and runs on from there while playing.
    property real timeS
    property real epochMs
    property real speed: 1
    property bool clockRuns
    property bool moves  // with nothing that does, the view may idle
    readonly property bool playing: clockRuns && moves
    // Shaders get whole steps and the remainder, which keeps float32 smooth for days.
    readonly property real clockStepS: 256
    property vector2d clock

    property bool reusesPicture: true
    // A new node needs a few frames until its shader and textures are on the GPU.
    readonly property int settlingFrames: 4
    property int framesToRedraw: settlingFrames
    readonly property bool redrawing: !(playing && reusesPicture) || framesToRedraw > 0
    property int frames

    // What drifts is drawn again a strip at a time: all of it on a fast machine, less on a slow one.
    property bool drifts
    property real stripFrom: 0
    property real stripTo: 1
    property real stripShare: leastStripShare
    readonly property real leastStripShare: 1 / 30
    readonly property real slowFrameS: 0.02

    // From 0 to 1 while one state of a layer gives way to the next.
    property real blend: 1
    readonly property real blendS: 1.2
    property real blendStartMs

    function startBlend() {
        blendStartMs = Date.now()
        blend = 0
    }

    function moveStrip(frameS) {
        if (drifts && !redrawing)
            stripShare = Math.min(Math.max(stripShare * (frameS > slowFrameS ? 0.8 : 1.05), leastStripShare), 1)
        const whole = redrawing || !drifts
        stripFrom = whole || stripTo >= 1 ? 0 : stripTo
        stripTo = whole ? 1 : Math.min(stripFrom + stripShare, 1)
    }

    property QtObject heldCapture
    onFramesToRedrawChanged: if (heldCapture) heldCapture.enabled = framesToRedraw === 0
    onHeldCaptureChanged: if (heldCapture) heldCapture.enabled = framesToRedraw === 0

    onRedrawingChanged: if (redrawing) moveStrip(0)

    property bool ticking

    function readClock() {
        const now = clockRuns ? timeS + speed * (Date.now() - epochMs) / 1000 : timeS
        const steps = Math.floor(now / clockStepS) * clockStepS
        clock = Qt.vector2d(steps, now - steps)
    }

    function tick(frameS) {
        if (blend < 1)
            blend = playing ? Math.min((Date.now() - blendStartMs) / 1000 / blendS, 1) : 1
        if (!playing && framesToRedraw === 0)
            return
        ticking = true
        readClock()
        if (framesToRedraw > 0)
            framesToRedraw--
        if (hasNewShaders && framesToRedraw === 1) {
            hasNewShaders = false
            nudge.vertexShaderCode = "// " + frames
        }
        moveStrip(frameS)
        frames++
        ticking = false
    }

    components: FrameAction { onTriggered: overlay.tick(dt) }

    Layer { id: effectsLayer }

    // A leaf that comes back has no lights until Qt3D rebuilds everything, as a new component makes it.
    Layer { id: spare }
    Entity { components: overlay.redrawing ? [spare] : [] }

    // Qt3D tells whether a shader compiled only when it next sees any shader change.
    property bool hasNewShaders
    ShaderProgram { id: nudge }

    // Qt3D reports every change to every node here, so nothing can alter the scene unnoticed.
    property Connections changes: Connections {
        target: overlay.changeArbiter
        function onReceivedChange() {
            if (!overlay.ticking)
                overlay.framesToRedraw = overlay.settlingFrames
        }
    }
}
