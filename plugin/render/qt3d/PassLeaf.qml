import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Each pass has a leaf of its own, as Qt3D keeps no order within a leaf.
OnePass {
    id: leaf

    property QtObject entity

    passKey: entity ? entity.passKey : "none"

    LayerFilter { layers: leaf.entity ? [leaf.entity.layer] : [] }
}
