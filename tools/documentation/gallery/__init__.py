"""The gallery. Each function in a module's PICTURES sets up a scene and returns its picture."""

from documentation.gallery import cities, fire, light, models, motion, sensors, water, weather

PICTURES = {
    **sensors.PICTURES,
    **water.PICTURES,
    **weather.PICTURES,
    **fire.PICTURES,
    **models.PICTURES,
    **cities.PICTURES,
    **light.PICTURES,
    **motion.PICTURES,
}
