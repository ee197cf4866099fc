"""Converts images without QImage's own methods, which can deadlock.

Those wait for Qt's thread pool while they hold Python's lock, and the pool's threads may all be
waiting for that lock to draw an effect layer.
"""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtCore import QSize
from qgis.PyQt.QtGui import QImage, QPainter

from .arrays import Array
from .messages import EffectError, tr
from .render.passes import Texture

LARGEST_TEXTURE = 4096


def converted(image: QImage, image_format: QImage.Format, size: QSize | None = None) -> QImage:
    """Returns a copy of the image in another format, scaled if a size is given."""
    result = QImage(size or image.size(), image_format)
    result.fill(0)
    painter = QPainter(result)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, size is not None)
    painter.drawImage(result.rect(), image)
    painter.end()
    return result


def rgba(image: QImage, size: QSize | None = None, see_through: bool = False) -> Array:
    """Returns rows of (red, green, blue, alpha) bytes, from the top down.

    They are opaque, or premultiplied if `see_through` is set.
    """
    formats = QImage.Format
    image = converted(
        image, formats.Format_ARGB32_Premultiplied if see_through else formats.Format_RGB32, size
    )
    words = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint32)
    # Red and blue change places.
    swapped = words & 0xFF00FF00 | words >> 16 & 0xFF | (words & 0xFF) << 16
    return (
        swapped.astype("<u4", copy=False).view(np.uint8).reshape(image.height(), image.width(), 4)
    )


def straight_rgba(image: QImage, size: QSize) -> Array:
    """Returns what rgba() does, but not premultiplied, so clear pixels keep their colour."""
    if not image.hasAlphaChannel():
        return rgba(image, size)
    opaque, formats = QImage(image), QImage.Format
    if image.colorCount():
        opaque.setColorTable([color | 0xFF000000 for color in image.colorTable()])
    else:
        opaque.reinterpretAsFormat(
            formats.Format_RGBX64 if image.depth() == 64 else formats.Format_RGB32
        )
    texels = rgba(opaque, size)
    texels[..., 3] = rgba(image, size, see_through=True)[..., 3]
    return texels


def read_picture(parameter: str, path: str) -> QImage:
    """Reads an image file. If it cannot, EffectError names the parameter and the path."""
    image = QImage(path)
    if image.isNull():
        raise EffectError(
            tr("{parameter}: “{path}” is not a picture that can be read.").format(
                parameter=parameter, path=path
            )
        )
    return image


def picture_texture(image: QImage, repeats: bool = False) -> Texture:
    """Returns a premultiplied sRGB texture, from the top row down, that every GPU can hold."""
    size = image.size().boundedTo(QSize(LARGEST_TEXTURE, LARGEST_TEXTURE))
    return Texture(rgba(image, size, see_through=True), repeats=repeats, mipmaps=True)
