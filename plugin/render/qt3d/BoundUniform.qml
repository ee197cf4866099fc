import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A uniform that follows the branch with no help from Python.
Parameter {
    property QtObject owner
    // It takes the branch's property of this name, or else its value for the view's mode.
    property var source

    value: typeof source === "string" ? owner[source] : source[owner.mode]
}
