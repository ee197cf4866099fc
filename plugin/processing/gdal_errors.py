"""Turns GDAL's failures into the plugin's errors."""

from __future__ import annotations

from typing import Any, Callable

from osgeo import gdal

from ..messages import EffectError, tr


def checked(call: Callable[..., Any], path: str, *arguments: Any, **options: Any) -> Any:
    """Calls a GDAL function, and raises EffectError that names `path` if it fails.

    GDAL itself raises or only returns nothing, as other plugins have set it to.
    """
    gdal.ErrorReset()
    try:
        result = call(*arguments, **options)
    except EffectError:
        raise
    except RuntimeError as error:
        raise EffectError(f"{path}: {error}") from None
    if gdal.GetLastErrorType() >= gdal.CE_Failure:
        raise EffectError(f"{path}: {gdal.GetLastErrorMsg()}")
    return result


def not_whole(path: str) -> EffectError:
    """Returns the error for a file that was cut short with no word from GDAL."""
    return EffectError(
        tr("“{path}” could not be written whole. The disk may be full.").format(path=path)
    )
