"""Converts images without QImage's own methods, which can deadlock.

Those wait for Qt's thread pool while they hold Python's lock, and the pool's threads may all be
waiting for that lock to draw an effect layer.
"""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QImage, QPainter

from .arrays import Array


def converted(image: QImage, image_format: QImage.Format, size: QSize | None = None) -> QImage:
    result = QImage(size or image.size(), image_format)
    result.fill(0)
    painter = QPainter(result)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, size is not None)
    painter.drawImage(result.rect(), image)
    painter.end()
    return result


def rgba(image: QImage, size: QSize | None = None) -> Array:
    """Rows of opaque (red, green, blue, alpha) bytes, from the top."""
    image = converted(image, QImage.Format.Format_RGB32, size)
    words = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint32)
    channels = (words[:, None] >> np.array([16, 8, 0, 24], np.uint32)).astype(np.uint8)
    return channels.reshape(image.height(), image.width(), 4)
