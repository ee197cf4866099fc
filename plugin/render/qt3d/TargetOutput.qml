import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// One attachment of a target. It has a texture for each size, so that none is ever resized
// when the mode changes.
RenderTargetOutput {
    property QtObject owner
    property var texturesByMode

    texture: texturesByMode[owner.mode]
}
