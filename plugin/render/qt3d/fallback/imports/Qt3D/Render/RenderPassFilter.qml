import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QRenderPassFilter {
    id: node

    default property list<QtObject> childNodes
    property list<QtObject> matchAny
    property list<QtObject> linkedItems

    onMatchAnyChanged: Lists.link(node, matchAny, nativeCalls)
}
