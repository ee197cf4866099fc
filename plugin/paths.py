"""The locations of the plugin's own files, and its version."""

import configparser
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHADERS = ROOT / "shaders"
ICONS = ROOT / "ui" / "icons"
TRANSLATIONS = ROOT / "i18n"
DEMO = ROOT / "demo"
BUNDLED_LIBRARIES = ROOT / "bundled"
MANUAL = ROOT / "docs"
MANUAL_SCHEME = "effects3d-manual"  # the URL scheme of links into the manual


def plugin_version() -> str:
    metadata = configparser.ConfigParser(interpolation=None)
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    return metadata["general"]["version"]
