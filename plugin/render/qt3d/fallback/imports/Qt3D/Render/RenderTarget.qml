import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QRenderTarget {
    id: node

    property list<QtObject> attachments
    property list<QtObject> linkedItems

    onAttachmentsChanged: Lists.link(node, attachments, nativeCalls)
}
