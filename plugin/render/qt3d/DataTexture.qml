import Qt3D.Core 2.15
import Qt3D.Render 2.15

TextureLoader {
    property bool smooth
    property bool repeats

    mirrored: false
    generateMipMaps: false
    maximumAnisotropy: 1
    minificationFilter: smooth ? Texture.Linear : Texture.Nearest
    magnificationFilter: minificationFilter
    wrapMode.x: repeats ? WrapMode.Repeat : WrapMode.ClampToEdge
    wrapMode.y: repeats ? WrapMode.Repeat : WrapMode.ClampToEdge
}
