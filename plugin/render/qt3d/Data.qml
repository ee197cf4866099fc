import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A buffer whose contents Python sets.
Buffer {}
