import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from documentation import reference
from qgis.PyQt.QtGui import QImage

from support import cells_of, new_profile, pixels

ROOT = Path(__file__).parents[2]


def test_the_reference_pages_are_current():
    for name, text in reference.pages().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, "run ./dev docs"


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_python_and_command_line_examples_run(tmp_path):
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    example, frame = re.findall(r"```python\n(.*?)```", text, re.S)
    (commands,) = re.findall(r"```sh\n(.*?)```", text, re.S)
    folder = shutil.copytree(ROOT / "demo", tmp_path / "demo")
    script = frame.replace("# The example above goes here.", example)
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True)
    options = {"cwd": folder, "env": new_profile(tmp_path), "stdout": subprocess.DEVNULL}
    subprocess.run(["sh", "-ec", commands], check=True, **options)
    for name in ("radar.png", "overview.png"):
        picture = pixels(QImage(str(folder / name)))
        assert (picture[..., 1] - picture[..., 0] > 30).mean() > 0.01
    assert np.nanmin(cells_of(str(folder / "lowest.tif"))) == 0
