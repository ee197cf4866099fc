import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Takes pictures through one of QGIS's own capture nodes.
QtObject {
    id: capture

    property QtObject hostCapture
    property QtObject reply
    property var image

    function request() {
        reply = hostCapture.requestCapture()
        reply.completed.connect(function () { capture.image = reply.image })
    }
}
