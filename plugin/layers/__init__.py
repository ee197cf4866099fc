"""The effect layer type, its storage and its picture on the 2D map."""
