import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Clears the current target, and draws nothing.
ClearBuffers {
    property bool color
    property bool depth

    buffers: (color ? ClearBuffers.ColorBuffer : 0) | (depth ? ClearBuffers.DepthBuffer : 0)
    clearColor: "transparent"

    OnePass { NoDraw {} }
}
