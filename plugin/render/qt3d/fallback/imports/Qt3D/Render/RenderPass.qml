import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QRenderPass {
    id: node

    property list<QtObject> renderStates
    property list<QtObject> linkedItems

    onRenderStatesChanged: Lists.link(node, renderStates, nativeCalls)
}
