"""What the manual points to exists."""

import re
import unittest
from pathlib import Path

from cli.program import ROOT
from docs.pages import PAGES, blocks, prose


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self) -> None:
        for page in PAGES:
            for target, anchor in links(page):
                with self.subTest(page=page, target=target):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_each_page_is_linked_to(self) -> None:
        linked = {target for page in PAGES for target, _ in links(page) if target != page}
        self.assertEqual(set(PAGES) - linked - {ROOT / "README.md"}, set())

    def test_each_path_in_the_source_exists(self) -> None:
        for page in PAGES:
            for path in re.findall(
                r"`((?:app|assets|cmake|docs|engine|kernels|tests|tools)/[a-z0-9_./-]*)`", prose(page)
            ):
                with self.subTest(page=page, path=path):
                    self.assertTrue((ROOT / path).exists())

    def test_the_librarys_first_function_is_the_examples(self) -> None:
        function = blocks(ROOT / "docs/library.md", "c")[0].partition("bool cut_out")[2]
        self.assertTrue(function)
        self.assertIn(function, (ROOT / "engine/examples/segment.c").read_text(encoding="utf-8"))
