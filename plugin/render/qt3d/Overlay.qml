import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Logic 2.15
import Qt3D.Render 2.15

// Holds what all passes in a scene share: the clock, the quality, and the decision whether to
// reuse the last picture. The "host" is QGIS's own part of the scene.
Entity {
    id: overlay

    property QtObject postLayer
    property QtObject changeArbiter
    property QtObject renderSettings
    readonly property string device:
        renderSettings ? renderSettings.renderCapabilities.renderer : ""
    readonly property string driver:
        renderSettings ? renderSettings.renderCapabilities.driverVersion : ""
    readonly property int largestTextureSide:
        renderSettings ? renderSettings.renderCapabilities.maxTextureSize : 0
    readonly property alias effectsLayer: effectsLayer

    // Effect time is timeS at the instant epochMs, and runs on from there while playing.
    property real timeS
    property real epochMs
    property real speed: 1
    property bool clockRuns
    property bool moves  // It is false if no shown effect moves, and the view may then idle.
    readonly property bool playing: clockRuns && moves
    // Shaders get whole steps and the remainder, which keeps float32 smooth for days.
    readonly property real clockStepS: 256
    property vector2d clock

    property bool reusesPicture: true
    // A new node needs a few frames until its shader and textures are on the GPU.
    readonly property int settlingFrames: 4
    // These count the frames until the effects' still targets, and QGIS's scene, can be reused.
    property int framesToRedraw: settlingFrames
    property int hostFramesToRedraw: settlingFrames
    property bool stillStagesMove  // A pass such as an animated model moves in a still target.
    readonly property bool redrawing:
        !(playing && reusesPicture) || framesToRedraw > 0 || stillStagesMove
    readonly property bool hostRedrawing:
        !asleep && (!(playing && reusesPicture) || hostFramesToRedraw > 0 || framesToRedraw === 1)

    // Qt3D draws two frames for each change of a uniform, and a film needs only the first.
    property bool sleepsAfterFrame
    property bool asleep
    onSleepsAfterFrameChanged: asleep = false

    // Says that the next changes are the plugin's, which then show sooner, over QGIS's last
    // picture. Qt3D does not tell whose node has changed, so QGIS's scene is still drawn again, but
    // only in the last of the settling frames.
    function expectOwnChanges() { changes.ownFrames = 2 }
    function redrawHost() { framesToRedraw = hostFramesToRedraw = settlingFrames }
    property int frames

    // While the camera of a live view moves, it skips the work that only later frames could reuse.
    property bool isLive
    property bool isLiveInSoftware
    property int framesSinceMove: settlingFrames
    property bool moving
    property int depthFramesWanted  // QGIS's navigation has asked for the depth at the pointer.

    // These are values of Quality in quality.py.
    property int playingQuality: 2
    property int movingQuality: 2
    property int pausedQuality: 2
    readonly property int quality:
        moving ? movingQuality : playing ? playingQuality : pausedQuality

    // At low quality, a moving camera does without some of the light, which then fades back in.
    property real refinement: 1
    readonly property real refiningS: 0.4
    readonly property real largestRefiningStep: 1 / 3

    function refine(frameS) {
        if (moving && quality === 0) {
            refinement = 0
        } else if (refinement < 1) {
            refinement = Math.min(refinement + Math.min(frameS / refiningS, largestRefiningStep), 1)
            framesToRedraw = Math.max(framesToRedraw, 2)
        }
    }

    property real frameCap
    signal paced(bool moving, real fps)
    property Pace pace: Pace { onMeasured: fps => overlay.paced(overlay.moving, fps) }
    onMovingChanged: pace.startSample()

    // Passes that drift slowly, such as clouds, are redrawn in one strip of rows per frame. The
    // strip is the whole view on a fast machine, and narrower on a slow one.
    property real driftPxS  // This is the speed of the fastest, in pixels per second.
    readonly property real unseenDriftPx: quality === 0 ? 3 : 1
    property real sweepStartMs
    property bool drifts
    property real stripFrom: 0
    property real stripTo: 1
    property real stripShare: leastStripShare
    readonly property real leastStripShare: 1 / 30
    readonly property real slowFrameS: 0.02
    readonly property real stripShrink: 0.8  // It applies after a slow frame,
    readonly property real stripGrowth: 1.05  // and this after a quick one.

    // The blend runs from 0 to 1 while one state of a layer fades into the next.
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
        if (drifts && !redrawing) {
            const wanted = stripShare * (frameS > slowFrameS ? stripShrink : stripGrowth)
            stripShare = Math.min(Math.max(wanted, leastStripShare), 1)
        }
        const whole = redrawing || !drifts
        stripFrom = whole || stripTo >= 1 ? 0 : stripTo
        stripTo = whole ? 1 : Math.min(stripFrom + stripShare, 1)
    }

    // This capture node stays disabled until the picture is complete.
    property QtObject heldCapture
    onFramesToRedrawChanged: if (heldCapture) heldCapture.enabled = framesToRedraw === 0
    onHeldCaptureChanged: if (heldCapture) heldCapture.enabled = framesToRedraw === 0

    onRedrawingChanged: if (redrawing) moveStrip(0)

    property bool ticking  // Changes that tick() makes itself cause no redraw.

    function setClock(time, epoch, runs, rate) {
        expectOwnChanges()
        // This comes first, because setting clockRuns would call it from within its own bindings.
        if (runs !== clockRuns)
            redrawHost()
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

    // Runs once in each turn of Qt3D's loop.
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
        refine(frameS)
        if (depthFramesWanted > 0)
            depthFramesWanted--
        framesSinceMove++
        if (hasNewShaders && framesToRedraw === 1) {
            hasNewShaders = false
            dummyProgram.vertexShaderCode = "// " + frames
        }
        moveStrip(frameS)
        frames++
        ticking = false
    }

    components: FrameAction { onTriggered: frameS => overlay.tick(frameS) }

    Layer { id: effectsLayer }

    // A leaf that is enabled again has no lights until Qt3D rebuilds its render views. Adding a
    // component to any entity forces that.
    Layer { id: dummyLayer }
    Entity { components: overlay.redrawing ? [dummyLayer] : [] }
    Entity { components: overlay.hostRedrawing ? [dummyLayer] : [] }

    // Qt3D tells whether a shader compiled only when it next sees any shader change.
    property bool hasNewShaders
    ShaderProgram { id: dummyProgram }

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
