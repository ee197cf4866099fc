import QtQml 2.15
import Effects3D.Native 2.15
import "../lists.js" as Lists

QEffect {
    id: node

    property list<QtObject> techniques
    property list<QtObject> linkedItems

    onTechniquesChanged: Lists.link(node, techniques, nativeCalls)
}
