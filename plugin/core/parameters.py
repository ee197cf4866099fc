"""The types of parameter, from which the panel, storage, keywords and manual derive."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Callable, ClassVar, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsColorRamp,
    QgsDateTimeRange,
    QgsGradientColorRamp,
    QgsProject,
    QgsProperty,
    QgsPropertyDefinition,
    QgsRasterLayer,
    QgsStyle,
    QgsSymbolLayerUtils,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from ..arrays import Array
from ..messages import tr
from ..physics.units import UNITS, Conversion
from ..sources.columns import Column, is_blank
from ..sources.quantities import is_sentinel, plain_text, read_number, split_unit, unit_in_name
from ..sources.times import read_seconds, utc

if TYPE_CHECKING:
    from .context import BuildContext

LAYER_FILTERS = {
    Qgis.GeometryType.Point: Qgis.LayerFilter.PointLayer,
    Qgis.GeometryType.Line: Qgis.LayerFilter.LineLayer,
    Qgis.GeometryType.Polygon: Qgis.LayerFilter.PolygonLayer,
    Qgis.GeometryType.Null: Qgis.LayerFilter.VectorLayer,
    None: Qgis.LayerFilter.RasterLayer,
}
_CHANNELS = re.compile(r"(\s*\d{1,3}\s*,){3}\s*\d{1,3}\s*(,\w+:.*)?")
_LONGEST_LIST = 32
_RAMP_STOPS = 17
_LIST_GAP = re.compile(r"\s*;\s*|\s*,\s+|\s+,?")
_ONE_OR_TWO = re.compile(r"[+-]?\d,\d+|\d+,0\d*")
_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "off", "0", "0.0"), False),
}


class Findings(NamedTuple):
    """The fields that an effect finds in a linked table, for the panel to show."""

    fields: list[str]
    taken: Mapping[str, str]  # Each parameter takes this field or unit if the user chooses none.


# A finder gets the parameters' values, in which a link is its layer and "source" is the source.
Finder = Callable[[Mapping[str, Any]], Findings]


@dataclass(frozen=True)
class Parameter(ABC):
    """One setting of an effect. Its name is its Python keyword, and users see its label."""

    name: str
    label: str
    help: str
    default: Any = field(hash=False)
    falls_back: ClassVar[bool] = True  # If so, the fixed value replaces a field's bad one.
    type_name: ClassVar[str] = "text"  # The manual calls its values this.

    @abstractmethod
    def checked(self, value: Any) -> Any:
        """Returns the value as it is stored. Raises ValueError with the cause if it is refused."""

    @abstractmethod
    def column(self, values: list[Any]) -> Array:
        """Returns checked values, one for each feature, as the array that an effect reads."""

    def definition(self) -> QgsPropertyDefinition:
        """Returns the definition that tells QGIS's data-defined button which fields to offer."""
        return QgsPropertyDefinition()

    def between(self, first: Any, second: Any, share: float) -> Any:
        """Interpolates between the checked values at two times. By default, the first holds."""
        return first

    def units(self) -> dict[str, Conversion]:
        """Returns the units that a field may hold it in, its own first."""
        return {}

    def from_field(self, value: Any, unit: str = "") -> Any:
        """Returns the checked value for a field's or an expression's value in this unit."""
        return self.checked(value)

    def field_reader(self, column: Column, unit: str = "") -> Callable[[Any], Any]:
        """Returns a from_field() for one column, which settles how its values are written."""
        return lambda value: self.from_field(value, unit)

    def unit_of_field(self, name: str) -> str:
        """Returns the unit that a field's name states, as range_km does, or else empty text."""
        return unit_in_name(name, self.units())

    def own_editor(self) -> Any:
        """Returns a new OwnEditor widget, or None to take the usual editor for its type."""
        return None


# These are fixed values and data-defined overrides, by parameter.
Settings = tuple[dict[Parameter, Any], dict[Parameter, QgsProperty]]
# This reads a linked layer during a build, on any thread.
LinkReader = Callable[["BuildContext"], Any]


@dataclass(frozen=True)
class Number(Parameter):
    """A number within a range."""

    low: float
    high: float
    unit: str = ""
    automatic: str = ""  # If this is set, None is allowed, and this text says what it means.
    project_default: Callable[[QgsProject], float] | None = None  # It stands in for None.
    circular: bool = False  # If so, it is an angle that is interpolated the short way round.

    def checked(self, value: Any) -> float | None:
        if value is None and self.automatic:
            return None
        number = read_number(value)
        if not self.low <= number <= self.high:
            raise ValueError(
                tr("{value} is not between {low} and {high}")
                .format(value=f"{number:g}", low=f"{self.low:g}", high=f"{self.high:g} {self.unit}")
                .strip()
            )
        return number

    def between(self, first: Any, second: Any, share: float) -> float:
        if self.circular:
            return between_bearings(first, second, share)
        return float(first + share * (second - first))

    def units(self) -> dict[str, Conversion]:
        return UNITS.get(self.unit, {})

    def from_field(self, value: Any, unit: str = "") -> float | None:
        """Converts a value to the parameter's unit. Text may name its own, as in "12 m"."""
        if value is None:
            return self.checked(value)
        if isinstance(value, str):
            value, named = split_unit(value, [self.unit, *self.units()])
            unit = named or unit
        number = read_number(value)
        if is_sentinel(number):
            raise ValueError(tr("{value} marks a gap").format(value=f"{number:g}"))
        return self.checked(number if unit in ("", self.unit) else self.units()[unit](number))

    def field_reader(self, column: Column, unit: str = "") -> Callable[[Any], Any]:
        return lambda value: self.from_field(column.with_plain_number(value), unit)

    def column(self, values: list[Any]) -> Array:
        """Returns floats, with NaN for automatic values."""
        return np.array(values, float)

    def definition(self) -> QgsPropertyDefinition:
        template = QgsPropertyDefinition.StandardPropertyTemplate.Double
        return QgsPropertyDefinition(self.name, self.label, template)


class Slider(Number):
    """A number that the panel shows as a slider, and applies while it is dragged."""


class Switch(Parameter):
    """A value that is true or false."""

    type_name = "true or false"

    def checked(self, value: Any) -> bool:
        word = str(value).strip().lower()
        if word not in _SWITCH_WORDS:
            raise ValueError(tr("{value} is neither true nor false").format(value=repr(value)))
        return _SWITCH_WORDS[word]

    def column(self, values: list[Any]) -> Array:
        return np.array(values, bool)

    def definition(self) -> QgsPropertyDefinition:
        template = QgsPropertyDefinition.StandardPropertyTemplate.Boolean
        return QgsPropertyDefinition(self.name, self.label, template)


class Text(Parameter):
    def checked(self, value: Any) -> str:
        if value is not None and not isinstance(value, (str, os.PathLike)):
            raise ValueError(tr("{value} is not text").format(value=repr(value)))
        return os.fspath(value or "")

    def column(self, values: list[Any]) -> Array:
        return np.array(values, object)

    def definition(self) -> QgsPropertyDefinition:
        template = QgsPropertyDefinition.StandardPropertyTemplate.String
        return QgsPropertyDefinition(self.name, self.label, template)


@dataclass(frozen=True)
class Field(Text):
    """The name of a field, which the panel offers in a list."""

    of: str = ""  # This names the link to the field's layer. The default is the source.
    finder: Finder | None = None
    type_name = "a field's name"


class FieldOrExpression(Field):
    """A field's name, or an expression over that layer's fields."""

    type_name = "a field's name or an expression"


@dataclass(frozen=True)
class Band(Number):
    """The number of a raster's band, which the panel offers in a list by name."""

    of: str = ""  # This names the link to the band's raster. The default is the source.
    finder: Finder | None = None


class FilePath(Text):
    """The path of a file. A relative path starts from the project's folder."""

    type_name = "a file's path"


class Name(Text):
    """Text that a field may hold as a number, such as a station's code."""

    def checked(self, value: Any) -> str:
        return f"{value:.15g}" if isinstance(value, (int, float)) else super().checked(value)

    def definition(self) -> QgsPropertyDefinition:
        return _any_field(self)


class SeriesFile(FilePath):
    """A text file of readings over time, from which the temporal controller picks."""


class SeriesFolder(SeriesFile):
    """A folder of such files."""

    type_name = "a folder's path"


@dataclass(frozen=True)
class NumberList(Parameter):
    """A short list of numbers within a range."""

    low: float
    high: float
    type_name = "a list of numbers"

    def checked(self, value: Any) -> tuple[float, ...]:
        if isinstance(value, str):
            # Where semicolons or spaces separate the numbers, a comma within one marks decimals.
            parted = _LIST_GAP.split(value.strip(" ;,[]()"))
            if len(parted) == 1 and _ONE_OR_TWO.fullmatch(parted[0]):
                raise ValueError(
                    tr("{value} may be one number or two; separate numbers with semicolons").format(
                        value=repr(value)
                    )
                )
            value = parted[0].split(",") if len(parted) == 1 else parted
        each = Number(self.name, self.label, self.help, None, self.low, self.high)
        values = value if isinstance(value, (list, tuple)) else [value]
        if not 1 <= len(values) <= _LONGEST_LIST:
            raise ValueError(
                tr("the list must have 1 to {most} numbers").format(most=_LONGEST_LIST)
            )
        return tuple(float(each.checked(one) or 0) for one in values)

    def column(self, values: list[Any]) -> Array:
        return np.array([*values, None], object)[:-1]  # None keeps the rows from merging.

    def definition(self) -> QgsPropertyDefinition:
        kind = QgsPropertyDefinition.DataType.DataTypeNumeric  # It offers text fields too.
        return QgsPropertyDefinition(self.name, kind, self.label, self.help)


class Color(Parameter):
    """A colour with its opacity. Its column has rows of linear red, green, blue and alpha."""

    type_name = "a colour"

    def checked(self, value: Any) -> str:
        color = QColor()
        if isinstance(value, str):
            is_hex = value.startswith("#")  # Hex is in Qt's order, #aarrggbb.
            color = QColor(value) if is_hex else QgsSymbolLayerUtils.parseColor(value)
            if _CHANNELS.fullmatch(value):  # QGIS's colour expressions give this form.
                color = QgsSymbolLayerUtils.decodeColor(value)
        elif isinstance(value, QColor):
            color = value
        if not color.isValid():
            raise ValueError(tr("{value} is not a colour").format(value=repr(value)))
        opaque = color.alpha() == 255
        return str(color.name(QColor.NameFormat.HexRgb if opaque else QColor.NameFormat.HexArgb))

    def column(self, values: list[Any]) -> Array:
        return linear_colors(values)

    def between(self, first: Any, second: Any, share: float) -> str:
        return self.checked(QgsGradientColorRamp(QColor(first), QColor(second)).color(share))

    def definition(self) -> QgsPropertyDefinition:
        template = QgsPropertyDefinition.StandardPropertyTemplate.ColorWithAlpha
        return QgsPropertyDefinition(self.name, self.label, template)


class Ramp(Text):
    """Evenly spaced colours, separated by semicolons, or a QGIS colour ramp or its name."""

    type_name = "colours or a colour ramp"

    def checked(self, value: Any) -> str:
        named = (
            QgsStyle.defaultStyle().colorRamp(value) if isinstance(value, str) and value else None
        )
        ramp = named or value
        if isinstance(ramp, QgsColorRamp):
            value = [ramp.color(share) for share in np.linspace(0, 1, _RAMP_STOPS)]
        elif not isinstance(value, (list, tuple)):
            value = [name.strip() for name in super().checked(value).split(";") if name.strip()]
        each = Color(self.name, self.label, self.help, None)
        return ";".join(each.checked(color) for color in value)


class DateTime(Text):
    """A date and time, stored as ISO text in UTC. Its column is in seconds, and NaN if not set."""

    type_name = "a date and time"

    def checked(self, value: Any) -> str:
        if is_blank(value):
            return ""
        return str(utc(read_seconds(value)).toString(Qt.DateFormat.ISODate))

    def field_reader(self, column: Column, unit: str = "") -> Callable[[Any], Any]:
        return lambda value: self.from_field(utc(column.seconds(value)))

    def definition(self) -> QgsPropertyDefinition:
        return _any_field(self)

    def column(self, values: list[Any]) -> Array:
        seconds = {text: read_seconds(text) if text else np.nan for text in set(values)}
        return np.array([seconds[text] for text in values])


@dataclass(frozen=True)
class Choice(Parameter):
    """One of a few keywords."""

    options: tuple[tuple[str, str], ...]  # Each has a keyword and a label.
    finder: Finder | None = None  # It says what the first option stands for.

    def checked(self, value: Any) -> str:
        keyword = plain_text(value).lower() if isinstance(value, str) else value
        if keyword not in self.keywords():
            raise ValueError(
                tr("{value} is not one of {options}").format(
                    value=repr(value), options=", ".join(self.keywords())
                )
            )
        return str(keyword)

    def keywords(self) -> list[str]:
        return [keyword for keyword, _ in self.options]

    def column(self, values: list[Any]) -> Array:
        return np.array(values, str)

    def definition(self) -> QgsPropertyDefinition:
        kind = QgsPropertyDefinition.DataType.DataTypeString
        return QgsPropertyDefinition(self.name, kind, self.label, " | ".join(self.keywords()))


@dataclass(frozen=True)
class LayerLink(Parameter):
    """Another layer of the project, stored as its id. It is the same for every feature."""

    geometry: Qgis.GeometryType | None  # None means a raster, and Null means any table.
    timed: bool = False  # If so, the effect itself picks from its rows by the map's time.

    def checked(self, value: Any) -> str | None:
        if value is None or isinstance(value, str):
            return value or None
        if not self.suits(value):
            raise ValueError(
                tr("{value} is not a {kind} layer").format(value=repr(value), kind=self.kind())
            )
        return str(value.id())

    def kind(self) -> str:
        """Returns the word for the kind of layer that it takes."""
        return tr("raster") if self.geometry is None else geometry_name(self.geometry)

    def suits(self, layer: Any) -> bool:
        """Returns whether it can link to this layer."""
        if self.geometry is None:
            return isinstance(layer, QgsRasterLayer)
        return isinstance(layer, QgsVectorLayer) and self.geometry in (
            layer.geometryType(),
            Qgis.GeometryType.Null,
        )

    def stands_alone(self, layer: Any) -> bool:
        """Returns whether this layer is all that the effect needs, so that it takes no source."""
        return False

    def column(self, values: list[Any]) -> Array:
        return np.array([value is not None for value in values])

    def layer_filter(self) -> Qgis.LayerFilter:
        """Returns the kind of layer that the panel lists for it."""
        return LAYER_FILTERS[self.geometry]

    def own_reader(
        self, layer: Any, values: Mapping[str, Any], span: QgsDateTimeRange | None
    ) -> LinkReader | None:
        """Returns a reader whose result the effect gets in `Parts.linked`, or None for the usual.

        This runs on the main thread. The reader does not, so it must not touch the layer.
        `values` are those of all the effect's parameters, and `span` is the map's time.
        """
        return None

    def layer_settings(self, layer: Any, values: Mapping[str, Any]) -> Settings:
        """Returns the settings that own_reader() takes from the layer, for the cache key."""
        return {}, {}


def _any_field(parameter: Parameter) -> QgsPropertyDefinition:
    """Returns a Boolean definition, for which alone QGIS offers numbers, text and dates."""
    kind = QgsPropertyDefinition.DataType.DataTypeBoolean
    return QgsPropertyDefinition(parameter.name, kind, parameter.label, parameter.help)


def between_bearings(first: float, second: float, share: float) -> float:
    """Interpolates between two bearings the short way round."""
    return (
        (first + share * ((second - first + 180) % 360 - 180)) % 360 if first != second else first
    )


def linear_colors(names: Sequence[str]) -> Array:
    """Returns rows of linear red, green and blue, and alpha."""
    distinct = {name: QColor(name).getRgbF() for name in set(names)}
    colors = np.array([distinct[name] for name in names]).reshape(-1, 4)
    rgb = colors[:, :3]
    colors[:, :3] = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    return colors


def class_colors(names: Sequence[str], limits: Iterable[float]) -> str:
    """Returns the items of a GLSL array: each linear colour, with its class's limit in w."""
    rows = np.column_stack([linear_colors(names)[:, :3], list(limits)])
    return ", ".join(f"vec4{tuple(row)}" for row in rows.tolist())


def geometry_name(geometry: Qgis.GeometryType) -> str:
    if geometry == Qgis.GeometryType.Null:
        return tr("table")
    return str(QgsWkbTypes.geometryDisplayString(geometry).lower())
