"""The contact sheet, as Chromium shows it."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

from cli.program import HEIGHT, WIDTH, ProgramTest, photo, records, write

PROBE = """<iframe src=sheet.html></iframe><pre></pre><script>onload = () => {
    const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
    const backdrop = () => frames[0].getComputedStyle(all('img')[1]).backgroundColor, before = backdrop();
    page.getElementById('black').click();
    document.querySelector('pre').textContent = JSON.stringify({
        names: all('.name').map(name => name.textContent), problems: all('details td').map(cell => cell.textContent),
        sizes: all('img').map(image => [image.naturalWidth, image.naturalHeight]), backdrops: [before, backdrop()],
        intruders: all('script, i, svg, [onerror]').length});
}</script>"""


def seen_in_chromium() -> dict[str, Any]:
    write("probe.html", PROBE)
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    flags += ["--allow-file-access-from-files", f"--user-data-dir={os.getcwd()}/browser", "--dump-dom"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND"]
    page = subprocess.run(["chromium", *flags, Path("probe.html").resolve().as_uri()], capture_output=True, timeout=200)
    return json.loads(html.unescape(re.search("<pre>(.*)</pre>", page.stdout.decode())[1]))


class Sheet(ProgramTest):
    @unittest.skipUnless(shutil.which("chromium", path=os.defpath), "Chromium is missing, or is a snap")
    def test_names_stay_text_and_the_least_confident_come_first(self) -> None:
        names = ["<script>alert(1)<.png", "\"><img src=x onerror='x'>.png", "&amp; é <i>.png", "caf\udce9.png", "z.png"]
        for name in names:
            write(f"in/{name}", photo())
        write("in/<svg onload=x>.png", "damaged")
        self.cutout("batch", "in", "-o", "out", "--report=r.jsonl", "--write=mask", code=1)
        texts = ["in/" + name.replace("\udce9", "\\xE9") for name in names]
        ranked = [r | {"confidence": texts.index(r["image"]) / 10} if not r["error"] else r for r in records("r.jsonl")]
        write("r.jsonl", "\n".join(map(json.dumps, ranked)))
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        self.cutout("report", "../r.jsonl", "--sheet=sheet.html", "--thumbnails=4", code=1)
        for folder in ("../in", "../out"):
            shutil.rmtree(folder)

        seen = seen_in_chromium()
        self.assertEqual(seen["names"], texts)
        self.assertEqual(seen["sizes"], [[WIDTH, HEIGHT]] * 8)
        self.assertIn("in/<svg onload=x>.png", seen["problems"][1])
        self.assertEqual(seen["backdrops"], ["rgba(0, 0, 0, 0)", "rgb(0, 0, 0)"])
        self.assertEqual(seen["intruders"], 0)

    def test_a_resumed_batch_replaces_only_a_sheet(self) -> None:
        write("in/a.png", photo())
        write("mine.html", "<!DOCTYPE html>")
        for _ in range(2):
            self.cutout("batch", "in", "-o", "out", "--resume", "--sheet=out/sheet.html")
            self.assertEqual(Path("out/sheet.html").read_text().count("data:image/webp"), 2)
        self.cutout("batch", "in", "-o", "out", "--resume", "--sheet=mine.html", code=4, says="--force")
