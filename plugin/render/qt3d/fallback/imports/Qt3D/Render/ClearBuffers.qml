import QtQml 2.15
import Effects3D.Native 2.15

QClearBuffers {
    default property list<QtObject> childNodes
}
