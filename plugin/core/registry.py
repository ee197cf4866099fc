"""The registry of effects, both the plugin's own and those that other plugins add."""

from __future__ import annotations

import itertools
from collections import Counter
from pathlib import Path

from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..messages import tr
from .effect import Effect

# add_effect() has these keywords of its own, and the hooks are given these further values.
_RESERVED_NAMES = ("source", "effect", "preset", "name", "units", "geometry")

EFFECTS: dict[str, Effect] = {}  # The keys are their names, in the order of the menu.
_versions: dict[str, int] = {}
_numbers = itertools.count(1)


class _Signals(QObject):
    changed = pyqtSignal(str)  # It gives the name of the effect that was added or removed.


registry_signals = _Signals()


def add_to_registry(effect: Effect) -> None:
    """Adds an effect. Raises ValueError if its name is taken or its declaration is faulty."""
    if effect.name in EFFECTS:
        raise ValueError(tr("There is already an effect called {name}.").format(name=effect.name))
    complete = effect.with_object_field()
    _check_names(complete)
    _check_files(complete)
    EFFECTS[effect.name], _versions[effect.name] = complete, next(_numbers)
    registry_signals.changed.emit(effect.name)


def remove_from_registry(name: str) -> None:
    """Removes an effect, if it is there."""
    if EFFECTS.pop(name, None) is not None:
        del _versions[name]
        registry_signals.changed.emit(name)


def effect_version(name: str) -> int | None:
    """Returns a number that changes each time an effect of this name is registered."""
    return _versions.get(name)


def _check_names(effect: Effect) -> None:
    counts = Counter(parameter.name for parameter in effect.parameters)
    for name in (effect.name, *counts):
        if not name.isidentifier():
            raise _fault(effect, tr("{name} is not a valid Python name."), name)
    for name, count in counts.items():
        if count > 1 or name in _RESERVED_NAMES:
            raise _fault(effect, tr("The parameter name {name} is taken."), name)
    mentioned = [*effect.layer_wide, *effect.measured, *effect.start_time_parameters.values()]
    mentioned += [effect.height_parameter, effect.color_parameter, *effect.main_parameters]
    mentioned += [name for _, values in effect.presets.values() for name in values]
    if effect.consent is not None:
        mentioned.append(effect.consent.parameter)
    for name in mentioned:
        if name and name not in counts:
            raise _fault(effect, tr("It has no parameter called {name}."), name)


def _check_files(effect: Effect) -> None:
    for path in (effect.icon, effect.manual_page):
        if isinstance(path, Path) and not path.is_file():
            raise _fault(effect, tr("There is no file {name}."), str(path))


def _fault(effect: Effect, text: str, name: str) -> ValueError:
    return ValueError(f"{effect.name}: {text.format(name=repr(name))}")
