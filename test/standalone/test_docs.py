import re
from pathlib import Path

import reference

ROOT = Path(__file__).parents[2]


def test_the_reference_pages_are_current():
    for name, text in reference.pages().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, "run ./dev docs"


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
