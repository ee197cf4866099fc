"""For the desktop tests alone: support.py also runs where there is no QGIS window."""

from harness.driving import screen_picture, settle

from support import pixels


def seen(canvas):
    settle(canvas)
    return pixels(screen_picture(canvas))
