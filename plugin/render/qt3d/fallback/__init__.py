"""Gives QML the Qt3D types where Qt was built without Qt3D's own QML module, as on macOS."""
