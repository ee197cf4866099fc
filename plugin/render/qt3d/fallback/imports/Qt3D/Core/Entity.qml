import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QEntity {
    id: node

    default property list<QtObject> childNodes
    property list<QtObject> components
    property list<QtObject> linkedItems

    onComponentsChanged: Lists.link(node, components, nativeCalls)
}
