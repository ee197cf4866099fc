"""The effects. A new one is a module here, a folder in shaders/, an icon and a line below."""

from .radar import RADAR
from .water import FLOOD, WATER
from .weather import WEATHER

EFFECTS = {effect.name: effect for effect in (RADAR, WEATHER, WATER, FLOOD)}
