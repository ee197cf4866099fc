"""Menus, the toolbar and the styling panel."""
