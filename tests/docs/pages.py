"""The manual's pages, as prose and as blocks of code."""

import re
from pathlib import Path

from cli.program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def blocks(page: Path, language: str) -> list[str]:
    return [code for label, code in BLOCK.findall(page.read_text(encoding="utf-8")) if label == language]
