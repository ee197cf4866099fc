"""The effects. A new one is a module here, a folder in shaders/, an icon and a line below."""

from .fire import FIRE
from .particles import PARTICLES
from .radar import RADAR
from .water import FLOOD, WATER
from .weather import WEATHER
from .wind_streaks import WIND

EFFECTS = {effect.name: effect for effect in (RADAR, WEATHER, WIND, WATER, FLOOD, FIRE, PARTICLES)}
