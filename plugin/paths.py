"""The locations of the plugin's own files."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHADERS = ROOT / "shaders"
ICONS = ROOT / "ui" / "icons"
TRANSLATIONS = ROOT / "i18n"
DEMO = ROOT / "demo"
BUNDLED_LIBRARIES = ROOT / "bundled"
MANUAL = ROOT / "docs"
MANUAL_SCHEME = "effects3d-manual"  # the URL scheme of links into the manual
