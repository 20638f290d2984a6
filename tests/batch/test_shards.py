"""Shards, their reports, and the progress bar."""

import contextlib
import json
import os
import pty
import shutil
import subprocess

from cli.program import BUILD, ROOT, ProgramTest, command_line, records, tree, write, write_photos

SAMPLES = ROOT / "tests/batch/samples"


class Shards(ProgramTest):
    def test_order_jobs_and_memory_do_not_change_the_bytes(self) -> None:
        write_photos(5)
        self.cutout("batch", "in", "-o", "first", "--jobs=1")
        self.cutout("batch", *(f"in/{n}.png" for n in (3, 1, 4, 0, 2)), "-o", "second", "--jobs=5", "--memory=1")
        self.assertEqual(tree("first"), tree("second"))

    def test_gnu_parallel_with_one_shard_killed(self) -> None:
        write_photos(7)
        self.cutout("batch", "in", "-o", "single", "--background=#ffffff")
        write(
            "killer",
            f'#!/bin/sh\ncase "$*" in *1/3*) export FAULT_KILL=5; esac\nexec "{BUILD}/tests/cutout-faulty" "$@"',
        )
        os.chmod("killer", 0o755)
        os.rename("in", "it's {} $in")
        device = command_line("batch")[2:]

        def run(program: str) -> subprocess.CompletedProcess[str]:
            line = [ROOT / "docs/examples/cutout-parallel.sh", "3", "the out", "it's {} $in", "--background", "#ffffff"]
            variables = os.environ | {"CUTOUT": program, "PARALLEL_HOME": "."}
            return subprocess.run([*line, "--jobs=1", *device], env=variables, capture_output=True, text=True)

        first = run("./killer")
        self.assertEqual(first.returncode, 1, first.stderr)
        self.assertIn("missing  it's {} $in/4.png (shard 1/3)\n6 of 7 photos done", first.stdout)
        second = run(str(BUILD / "cutout"))
        self.assertEqual((second.returncode, second.stdout), (0, "7 of 7 photos done, 0 failed, 0 missing\n"))
        self.assertEqual(tree("the out"), tree("single"))

    def test_reports_merge(self) -> None:
        write_photos(4)
        write("in/2.png", "damaged")
        for shard, code in ((0, 1), (1, 0)):
            self.cutout("batch", "in", "-o", "out", f"--shard={shard}/2", f"--report={shard}.jsonl", code=code)
        self.cutout("batch", "in", "-o", "out", "--shard=5/6", says="0 of 0 photos")
        lines = self.cutout("report", "0.jsonl", "absent.jsonl", code=1, says="absent.jsonl").out.splitlines()
        self.assertTrue(lines[0].startswith("failed   in/2.png: "), lines)
        self.assertEqual(lines[1:3], ["missing  in/1.png (shard 1/2)", "missing  in/3.png (shard 1/2)"])

        write_photos(4)
        self.cutout("batch", "in", "-o", "out", "--shard=0/2", "--report=0.jsonl", "--resume")
        self.cutout("report", "1.jsonl", "0.jsonl", "-o", "all.jsonl")
        self.assertEqual([(r["name"], r["status"]) for r in records("all.jsonl")], [(name, "ok") for name in "0123"])
        self.cutout("report", "0.jsonl", "-o", "0.jsonl", "--force", code=4, says="is an input")

    def test_version_1_is_read_and_a_newer_one_refused(self) -> None:
        sample = SAMPLES / "report-v1.jsonl"
        self.assertIn("missing  photo 2, counting from 0 (shard 0/1)", self.cutout("report", sample, code=1).out)
        os.mkdir("cutouts")
        roster = records(str(sample))[-1]["roster"]
        shutil.copy(SAMPLES / "roster-v1.json", roster)
        found = map(json.loads, self.cutout("report", sample, "--json", code=1).out.splitlines())
        self.assertEqual(
            [(r["image"], r["status"]) for r in found], [("photos/b.jpg", "failed"), ("photos/c.png", "missing")]
        )
        write(roster, '{"version":2}')
        self.cutout("report", sample, code=1, says="roster has version 2")
        self.cutout(
            "report", "-", stdin=b'\n{"version":2}\n', code=1, says="standard input:2: this report has version 2"
        )
        self.cutout("report", "-", stdin=b'{"version": 1.0, "image": "a.png", "status": "ok"}')
        self.cutout("report", "-", stdin=b"photos/a.png\n", code=1, says="not a line of JSON")

    def test_a_terminal_gets_a_progress_bar(self) -> None:
        write_photos(2)
        ours, theirs = pty.openpty()
        shown = b""
        with subprocess.Popen(command_line("batch", "in", "-o", "out"), stderr=theirs), open(ours, "rb", 0) as terminal:
            os.close(theirs)
            with contextlib.suppress(OSError):  # how Linux ends a terminal
                while part := terminal.read(4096):
                    shown += part
        self.assertRegex(shown, rb"\[-+\] 0/2")
        self.assertIn(b"\r\x1b[Kcutout: 2 of 2 photos cut out", shown)
