"""What radars see of a terrain. The picture and the Processing outputs both come from here."""
