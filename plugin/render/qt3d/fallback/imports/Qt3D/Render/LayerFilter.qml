import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QLayerFilter {
    id: node

    property list<QtObject> layers
    property list<QtObject> linkedItems

    onLayersChanged: Lists.link(node, layers, nativeCalls)
}
