import Qt3D.Core 2.15
import Qt3D.Render 2.15

// A gate for one of QGIS's leaves that only copy a target. Those leaves filter no entities, so
// they would draw every effect once more.
Gate {
    NoDraw {}
}
