import Effects3D.Native 2.15

// This adds nothing, but Qt 5 refuses a module that has no file of its own.
QFrameAction {}
