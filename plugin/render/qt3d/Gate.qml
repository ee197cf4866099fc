import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Hangs under one of QGIS's leaves, and skips that leaf while its last picture still holds.
SubtreeEnabler {
    property QtObject overlay
    property QtObject hostSwitch

    enabled: overlay.redrawing && (!hostSwitch || hostSwitch.enabled)
}
