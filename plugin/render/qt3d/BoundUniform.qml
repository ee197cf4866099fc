import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A uniform that is bound to the branch, so that it changes with no help from Python.
Parameter {
    property QtObject owner
    // This is the name of a property of the branch, or a list with a value for each mode.
    property var source

    value: typeof source === "string" ? owner[source] : source[owner.mode]
}
