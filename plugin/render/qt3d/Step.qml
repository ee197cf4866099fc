import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Runs the nodes below it in the frames that need them.
SubtreeEnabler {
    property QtObject owner
    property var runsByMode
    property bool redrawsEveryFrame
    property bool redrawsOnDrift

    enabled: runsByMode[owner.mode]
        && (redrawsEveryFrame || owner.overlay.redrawing || redrawsOnDrift && owner.overlay.drifts)
}
