"""The plugin's own effects. Importing this package registers them, in the order of the menu."""

from ..core.registry import EFFECTS, add_to_registry
from .beacon import BEACON
from .camera import CAMERA
from .city import CITY
from .echoes import ECHOES
from .fire import FIRE
from .flow import FLOW
from .model import MODEL
from .particles import PARTICLES
from .radar import RADAR
from .shader import SHADER
from .track import TRACK
from .wall import WALL
from .water import FLOOD, WATER
from .weather import WEATHER
from .wind import WIND

__all__ = ["EFFECTS"]

add_to_registry(RADAR)
add_to_registry(WEATHER)
add_to_registry(ECHOES)
add_to_registry(WIND)
add_to_registry(WATER)
add_to_registry(FLOOD)
add_to_registry(FIRE)
add_to_registry(PARTICLES)
add_to_registry(CAMERA)
add_to_registry(MODEL)
add_to_registry(FLOW)
add_to_registry(TRACK)
add_to_registry(WALL)
add_to_registry(BEACON)
add_to_registry(CITY)
add_to_registry(SHADER)
