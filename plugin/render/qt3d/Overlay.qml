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
    property bool playing
    // Shaders get whole steps and the remainder, which keeps float32 smooth for days.
    readonly property real clockStepS: 256
    property vector2d clock

    property bool reusesPicture: true
    // A new node needs a few frames until its shader and textures are on the GPU.
    readonly property int settlingFrames: 4
    property int framesToRedraw: settlingFrames
    readonly property bool redrawing: !(playing && reusesPicture) || framesToRedraw > 0
    property int frames

    property bool ticking

    function tick() {
        if (!playing && framesToRedraw === 0)
            return
        ticking = true
        const now = playing ? timeS + (Date.now() - epochMs) / 1000 : timeS
        const steps = Math.floor(now / clockStepS) * clockStepS
        clock = Qt.vector2d(steps, now - steps)
        if (framesToRedraw > 0)
            framesToRedraw--
        if (hasNewShaders && framesToRedraw === 1) {
            hasNewShaders = false
            nudge.vertexShaderCode = "// " + frames
        }
        frames++
        ticking = false
    }

    components: FrameAction { onTriggered: overlay.tick() }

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
