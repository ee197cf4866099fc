import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A colour buffer as large as QGIS's own.
RenderTarget {
    id: target

    property QtObject owner
    property int format
    readonly property alias texture: texture

    attachments: RenderTargetOutput {
        attachmentPoint: RenderTargetOutput.Color0
        texture: Texture2D {
            id: texture
            width: target.owner.depthTexture.width
            height: target.owner.depthTexture.height
            format: target.format
            minificationFilter: target.owner.stretched ? Texture.Linear : Texture.Nearest
            magnificationFilter: minificationFilter
        }
    }
}
