import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QTechnique {
    id: node

    property list<QtObject> renderPasses
    property list<QtObject> linkedItems

    onRenderPassesChanged: Lists.link(node, renderPasses, nativeCalls)
}
