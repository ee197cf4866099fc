"""Gives and keeps the user's consent to the code in effect layers. See core.effect.Consent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ..core.effect import Consent, Effect
from ..core.registry import EFFECTS


def accept_own_code(effect: Effect, parameters: Mapping[str, Any]) -> None:
    """Gives consent to code among a script's keywords, because that code is the user's own."""
    consent = effect.consent
    if consent is not None and isinstance(parameters.get(consent.parameter), str):
        consent.give(parameters[consent.parameter])


def give_consent(layers: Iterable[Any], consent: Consent) -> None:
    """Lets the code of these effect layers run, now and whenever this user opens it."""
    codes = _codes(layers, consent)
    for layer, code in codes.items():
        consent.give(code)
        layer.reload()
    consent.remember(codes.values())


def remember_consents(layers: list[Any]) -> None:
    """Makes the consent last that was given to the code of these effect layers."""
    for consent in consents():
        consent.remember(_codes(layers, consent).values())


def consents() -> list[Consent]:
    """Returns each kind of consent that a registered effect asks for."""
    return [effect.consent for effect in EFFECTS.values() if effect.consent is not None]


def _codes(layers: Iterable[Any], consent: Consent) -> dict[Any, str]:
    names = {name for name, effect in EFFECTS.items() if effect.consent is consent}
    return {
        layer: str(layer.parameters()[consent.parameter])
        for layer in layers
        if layer.effect_style().effect_name in names
    }
