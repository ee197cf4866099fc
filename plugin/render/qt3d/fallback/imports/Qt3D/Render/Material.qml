import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QMaterial {
    id: node

    property list<QtObject> parameters
    property list<QtObject> linkedItems

    onParametersChanged: Lists.link(node, parameters, nativeCalls)
}
