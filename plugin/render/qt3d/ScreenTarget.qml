import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A colour buffer that follows the size of QGIS's own.
RenderTarget {
    id: target

    property QtObject owner
    property int format
    property real scale: 1
    property bool smooth: owner.stretched
    readonly property alias texture: texture

    attachments: RenderTargetOutput {
        attachmentPoint: RenderTargetOutput.Color0
        texture: Texture2D {
            id: texture
            width: Math.ceil(target.owner.width * target.scale)
            height: Math.ceil(target.owner.height * target.scale)
            format: target.format
            minificationFilter: target.smooth ? Texture.Linear : Texture.Nearest
            magnificationFilter: minificationFilter
        }
    }
}
