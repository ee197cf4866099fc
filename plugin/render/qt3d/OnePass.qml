import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Admits only the pass with this key, or none. After each change to the frame graph, Qt3D gathers
// the uniforms of every pass that a leaf admits, whether or not the leaf draws it.
RenderPassFilter {
    id: filter

    property string passKey: "none"

    matchAny: FilterKey { name: "effects3d"; value: filter.passKey }
}
