"""Pictures and films of a 3D scene."""
