"""Where the plugin's own files are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHADERS = ROOT / "shaders"
ICONS = ROOT / "ui" / "icons"
TRANSLATIONS = ROOT / "i18n"
DEMO = ROOT / "demo"
BUNDLED_LIBRARIES = ROOT / "bundled"
MANUAL = ROOT / "docs"
MANUAL_SCHEME = "effects3d-manual"  # of addresses that open it
