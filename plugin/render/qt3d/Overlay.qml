import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Logic 2.15
import Qt3D.Render 2.15

// What all passes in one scene share: the clock, and the decision to reuse QGIS's last picture.
Entity {
    id: overlay

    property QtObject postLayer
    property QtObject changeArbiter
    property QtObject renderSettings
    readonly property string device: renderSettings ? renderSettings.renderCapabilities.renderer : ""
    readonly property string driver: renderSettings ? renderSettings.renderCapabilities.driverVersion : ""
    readonly property int largestTextureSide:
        renderSettings ? renderSettings.renderCapabilities.maxTextureSize : 0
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
    property int hostFramesToRedraw: settlingFrames
    readonly property bool redrawing: !(playing && reusesPicture) || framesToRedraw > 0
    readonly property bool hostRedrawing: !asleep && (!(playing && reusesPicture) || hostFramesToRedraw > 0 || framesToRedraw === 1)

    // Qt3D draws two frames for each change of a uniform, and a film needs only the first.
    property bool sleepsAfterFrame
    property bool asleep
    onSleepsAfterFrameChanged: asleep = false

    // A change to the effects shows sooner over QGIS's last picture. Qt3D does not tell whose node
    // has changed, so that picture is still drawn again, but in the last frame.
    function expectOwnChanges() { changes.ownFrames = 2 }
    function redrawHost() { framesToRedraw = hostFramesToRedraw = settlingFrames }
    property int frames

    // A live view leaves out, while its camera moves, all that only later frames could use.
    property bool isLive
    property int framesSinceMove: settlingFrames
    property bool moving
    property int depthFramesWanted  // navigation has asked what the pointer is on

    // As in quality.py.
    property int playingQuality: 2
    property int movingQuality: 2
    property int pausedQuality: 2
    readonly property int quality: moving ? movingQuality : playing ? playingQuality : pausedQuality

    property real frameCap
    signal paced(bool moving, real fps)
    property Pace pace: Pace { onMeasured: fps => overlay.paced(overlay.moving, fps) }
    onMovingChanged: pace.startSpell()

    // What drifts is drawn again a strip at a time: all of it on a fast machine, less on a slow one.
    property real driftPxS  // the fastest
    readonly property real unseenDriftPx: quality === 0 ? 3 : 1
    property real sweepStartMs
    property bool drifts
    property real stripFrom: 0
    property real stripTo: 1
    property real stripShare: leastStripShare
    readonly property real leastStripShare: 1 / 30
    readonly property real slowFrameS: 0.02

    // From 0 to 1 while one state of a layer gives way to the next.
    property real blend: 1
    property real blendS: 1.2
    property real blendStartMs

    function startBlend() {
        blendStartMs = Date.now()
        blend = 0
    }

    function moveStrip(frameS) {
        const startsSweep = redrawing || stripTo >= 1
        const hasDrifted = driftPxS * speed * (Date.now() - sweepStartMs) / 1000 > unseenDriftPx
        drifts = driftPxS > 0 && (!startsSweep || hasDrifted)
        if (redrawing || startsSweep && drifts)
            sweepStartMs = Date.now()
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

    function setClock(time, epoch, runs, rate) {
        expectOwnChanges()
        if (runs !== clockRuns)
            redrawHost()  // first, as what follows would set it off from within its own bindings
        timeS = time
        epochMs = epoch
        speed = rate
        clockRuns = runs
        readClock()
    }

    function readClock() {
        const now = clockRuns ? timeS + speed * (Date.now() - epochMs) / 1000 : timeS
        const steps = Math.floor(now / clockStepS) * clockStepS
        clock = Qt.vector2d(steps, now - steps)
    }

    function tick(frameS) {
        asleep = sleepsAfterFrame
        if (blend < 1)
            blend = playing ? Math.min((Date.now() - blendStartMs) / 1000 / blendS, 1) : 1
        if (!playing && framesToRedraw === 0)
            return
        if (!pace.allowsFrame(frameS, framesToRedraw > 0 ? 0 : frameCap, moving || !redrawing))
            return
        ticking = true
        readClock()
        if (changes.ownFrames > 0)
            changes.ownFrames--
        if (hostFramesToRedraw > 0)
            hostFramesToRedraw--
        if (framesToRedraw > 0)
            framesToRedraw--
        moving = isLive && framesToRedraw > 1 && framesSinceMove < 2
        if (depthFramesWanted > 0)
            depthFramesWanted--
        framesSinceMove++
        if (hasNewShaders && framesToRedraw === 1) {
            hasNewShaders = false
            nudge.vertexShaderCode = "// " + frames
        }
        moveStrip(frameS)
        frames++
        ticking = false
    }

    components: FrameAction { onTriggered: frameS => overlay.tick(frameS) }

    Layer { id: effectsLayer }

    // A leaf that comes back has no lights until Qt3D rebuilds everything, as a new component makes it.
    Layer { id: spare }
    Entity { components: overlay.redrawing ? [spare] : [] }
    Entity { components: overlay.hostRedrawing ? [spare] : [] }

    // Qt3D tells whether a shader compiled only when it next sees any shader change.
    property bool hasNewShaders
    ShaderProgram { id: nudge }

    // Qt3D reports every change to every node here, so nothing can alter the scene unnoticed.
    property Connections changes: Connections {
        property int ownFrames
        target: overlay.changeArbiter
        function onReceivedChange() {
            if (overlay.ticking)
                return
            if (ownFrames === 0)
                overlay.hostFramesToRedraw = overlay.settlingFrames
            overlay.framesToRedraw = overlay.settlingFrames
        }
    }
}
