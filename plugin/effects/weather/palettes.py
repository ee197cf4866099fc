"""The colours of rain rates on the 2D map."""

# Each class of a raster's rates has an upper limit in mm/h, and a colour.
RATE_CLASSES = (
    *((0.5, "#b5dcf2"), (2, "#4f9fe0"), (5, "#35b45c")),
    *((10, "#f0dc32"), (30, "#f08a24"), (1000, "#d1242f")),
)
