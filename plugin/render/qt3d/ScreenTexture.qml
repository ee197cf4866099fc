import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A colour buffer that follows the size of QGIS's own.
RenderTargetOutput {
    id: output

    property QtObject owner
    property int format
    property real scale: 1
    property bool smooth: owner.stretched

    attachmentPoint: RenderTargetOutput.Color0
    texture: Texture2D {
        width: Math.ceil(output.owner.width * output.scale)
        height: Math.ceil(output.owner.height * output.scale)
        format: output.format
        minificationFilter: output.smooth ? Texture.Linear : Texture.Nearest
        magnificationFilter: minificationFilter
    }
}
