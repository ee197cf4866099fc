import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A texture that follows the size of QGIS's picture.
Texture2D {
    property QtObject owner
    property int step: 1  // One texel covers this many pixels along each axis.
    property bool smooth
    readonly property int wantedWidth: Math.ceil(owner.width / step)
    readonly property int wantedHeight: Math.ceil(owner.height / step)

    function resize() {
        width = wantedWidth
        height = wantedHeight
    }

    // Qt3D writes a texture's size back a frame or two late, which can undo a newer one.
    onWidthChanged: width => { if (width !== wantedWidth) Qt.callLater(resize) }
    onHeightChanged: height => { if (height !== wantedHeight) Qt.callLater(resize) }
    onWantedWidthChanged: resize()
    onWantedHeightChanged: resize()
    Component.onCompleted: resize()

    minificationFilter: smooth || owner.stretched ? Texture.Linear : Texture.Nearest
    magnificationFilter: minificationFilter
}
