import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QRenderPass {
    id: node

    property list<QtObject> renderStates
    property list<QtObject> filterKeys
    property list<QtObject> linkedItems

    function link() {
        Lists.link(node, Array.from(renderStates).concat(Array.from(filterKeys)), nativeCalls)
    }

    onRenderStatesChanged: link()
    onFilterKeysChanged: link()
}
