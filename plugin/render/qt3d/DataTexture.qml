import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A pass's texture, which is loaded from a DDS file.
TextureLoader {
    property bool smooth
    property bool repeats
    property bool mipmaps

    mirrored: false
    generateMipMaps: mipmaps
    maximumAnisotropy: 1
    minificationFilter: mipmaps ? Texture.LinearMipMapLinear : magnificationFilter
    magnificationFilter: smooth ? Texture.Linear : Texture.Nearest
    wrapMode.x: repeats ? WrapMode.Repeat : WrapMode.ClampToEdge
    wrapMode.y: repeats ? WrapMode.Repeat : WrapMode.ClampToEdge
}
