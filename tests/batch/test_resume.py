"""What --resume skips, redoes and leaves alone."""

import json
import os
import shutil
from pathlib import Path

from cli.program import ROOT, ProgramTest, photo, records, tree, trimap, write, write_photos


class Resume(ProgramTest):
    def redone(self, *options: object, code: int = 0, says: str = "") -> set[str]:
        result = self.cutout("batch", "in", "-o", "out", "--resume", "--report=-", *options, code=code, says=says)
        return {record["name"] for record in map(json.loads, result.out.splitlines()) if record["status"] == "ok"}

    def test_a_photo_is_redone_when_anything_that_went_into_it_changes(self) -> None:
        write_photos(3)
        for name in "012":
            write(f"hints/{name}.png", trimap())
        write("backdrop.png", photo(8))
        options = ["--trimaps=hints", "--background=backdrop.png"]
        self.cutout("batch", "in", "-o", "out", *options)
        os.utime("in/0.png", (1, 1))
        self.assertEqual(self.redone(*options, "--jobs=1", "--trimaps=./hints/"), set())

        before = os.stat("in/1.png")
        write("in/1.png", photo(9))
        os.utime("in/1.png", ns=(before.st_atime_ns, before.st_mtime_ns))
        write("hints/2.png", trimap(10))
        self.assertEqual(self.redone(*options), {"1", "2"})
        write("backdrop.png", photo(10))
        self.assertEqual(self.redone(*options), {"0", "1", "2"})
        self.assertEqual(self.redone(*options, "--grow=1"), {"0", "1", "2"})
        self.assertEqual(self.redone(*options), {"0", "1", "2"})
        self.assertEqual(self.redone(*options, "--write=cutout,mask"), {"0", "1", "2"})

    def test_only_its_own_unchanged_files_are_replaced(self) -> None:
        write_photos(5)
        write("out/4.png", "was here first")
        self.cutout("batch", "in", "-o", "out", code=4, says="--force to replace it, or --resume")
        whole = tree("out")
        os.remove("out/0.png")
        write("out/1.png", whole["1.png"][:100])
        write("out/2.png", photo(7))
        self.assertEqual(self.redone(code=4, says="out/2.png was changed after cutout wrote it"), {"0", "1"})
        self.assertEqual(tree("out"), whole | {"2.png": photo(7), "4.png": b"was here first"})
        self.assertEqual(self.redone("--force"), {"2", "4"})
        self.assertEqual(tree("out")["2.png"], whole["2.png"])

    def test_the_report_is_continued_and_never_lost(self) -> None:
        write_photos(2)
        line = ["batch", "in", "-o", "out", "--report"]
        self.cutout(*line, "out/r.jsonl")
        self.cutout(*line, "out/r.jsonl", code=4, says="r.jsonl exists")
        write("out/r.jsonl", Path("out/r.jsonl").read_text() + '{"version":1,"ima')
        self.cutout(*line, "out/r.jsonl", "--resume")
        found = sorted((record["name"], record["status"], record["confidence"]) for record in records("out/r.jsonl"))
        self.assertEqual([status for _, status, _ in found], ["ok", "skipped"] * 2)
        self.assertEqual(found[0][2], found[1][2])

        write("diary.txt", "no report")
        self.cutout(*line, "diary.txt", "--resume", code=4, says="not written by cutout")
        self.cutout(*line, "in/0.png", "--force", code=4, says="is an input")
        self.assertEqual((Path("diary.txt").read_text(), tree("in")["0.png"]), ("no report", photo(0)))

    def test_version_1_is_read_and_a_newer_one_refused(self) -> None:
        write("in/a.png", photo())
        write("out/a.png", "an earlier result")
        shutil.copy(ROOT / "tests/batch/samples/resume-v1.jsonl", "out/.cutout-resume-0-of-1.jsonl")
        self.assertEqual(self.redone(), {"a"})
        write("out/.cutout-resume-1-of-2.jsonl", '{"version":2}\n')
        self.redone(code=1, says="version 2")
