import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A child of one of QGIS's leaves, which skips that leaf while its last picture is still valid.
// SceneLeaf in host.py explains the properties.
SubtreeEnabler {
    property QtObject overlay
    property QtObject hostSwitch
    property QtObject hostSetting
    property bool capturesDepth

    enabled: overlay.hostRedrawing && (!hostSwitch || hostSwitch.enabled)
        && (!hostSetting || Number(hostSetting.value) !== 0)
        && !(capturesDepth && overlay.moving && overlay.depthFramesWanted === 0)
}
