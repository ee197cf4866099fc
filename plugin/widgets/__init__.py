"""Widgets that the styling panel and the effects' own editors share."""
