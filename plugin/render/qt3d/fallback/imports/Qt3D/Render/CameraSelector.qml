import QtQml 2.15
import Effects3D.Native 2.15

QCameraSelector {
    default property list<QtObject> childNodes
}
