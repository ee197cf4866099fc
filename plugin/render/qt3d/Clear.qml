import Qt3D.Core 2.15
import Qt3D.Render 2.15

ClearBuffers {
    buffers: ClearBuffers.ColorBuffer
    clearColor: "transparent"

    NoDraw {}
}
