"""Computes what radars and cameras see of a terrain, for the picture and for Processing."""
