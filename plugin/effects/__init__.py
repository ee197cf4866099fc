"""The effects. A new one is a module here, a folder in shaders/, an icon and a line below."""

from .camera import CAMERA
from .fire import FIRE
from .model import MODEL
from .particles import PARTICLES
from .radar import RADAR
from .shader import SHADER
from .water import FLOOD, WATER
from .weather import WEATHER
from .wind import WIND

EFFECTS = {
    effect.name: effect.with_time()
    for effect in (RADAR, WEATHER, WIND, WATER, FLOOD, FIRE, PARTICLES, CAMERA, MODEL, SHADER)
}
