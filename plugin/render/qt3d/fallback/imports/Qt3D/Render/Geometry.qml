import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QGeometry {
    id: node

    default property list<QtObject> attributes
    property list<QtObject> linkedItems

    onAttributesChanged: Lists.link(node, attributes, nativeCalls)
}
