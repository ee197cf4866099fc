import QtQml 2.15
import Qt3D.Core 2.15
import Qt3D.Render 2.15

// Each pass has a leaf of its own, as Qt3D keeps no order within a leaf.
LayerFilter {
    property QtObject entity

    layers: entity ? [entity.layer] : []
}
