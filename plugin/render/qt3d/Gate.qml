import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Hangs under one of QGIS's leaves, and skips that leaf while its last picture still holds.
SubtreeEnabler {
    property QtObject overlay
    property QtObject hostSwitch
    property QtObject hostSetting
    property bool capturesDepth

    enabled: overlay.hostRedrawing && (!hostSwitch || hostSwitch.enabled)
        && (!hostSetting || Number(hostSetting.value) !== 0)
        && !(capturesDepth && overlay.moving && overlay.depthFramesWanted === 0)
}
