"""The manual's commands succeed as they stand, in a folder that holds the files they name."""

import json
import os
import re
import shutil
import subprocess

from cli.program import BUILD, ROOT, ProgramTest, disc, photo, png, trimap, write
from docs.pages import PAGES, blocks

# Left out: the window, which waits for its user, and commands that install, build or need a cluster.
RUNNABLE = re.compile(r"(cutout|\./run) (?!gui)[a-z]|seq .*\| parallel cutout|build/example-")


def sample_strokes(subject: list[int], background: list[int], undecided: list[int]) -> bytes:
    """A dab in the middle of the sample photo, and a stroke down its left side."""
    return png(
        lambda x, y: subject if abs(x - 300) + abs(y - 200) < 30 else background if x < 20 else undecided, 600, 400
    )


def write_sample_files() -> None:
    os.mkdir("build")
    for program in BUILD.glob("example-*"):
        os.symlink(program, f"build/{program.name}")
    os.symlink(BUILD / "cutout", "run")
    os.symlink(ROOT / "tests", "tests")
    shutil.copytree(ROOT / "assets", "assets")
    shutil.copy("assets/sample.png", "photo.jpg")
    shutil.copy("assets/sample.png", "cat.jpg")
    write("strokes.png", sample_strokes(subject=[255], background=[0], undecided=[128]))
    write("classes.png", sample_strokes(subject=[2], background=[0], undecided=[1]))
    write("painted.png", sample_strokes(subject=[0, 255, 0], background=[255, 0, 0], undecided=[255, 255, 255]))


def write_folders() -> None:
    subject = disc()
    for seed in range(5):
        write(f"photos/{seed}.png", photo(seed))
        write(f"hints/{seed}.png", trimap())
        write(f"fixed/{seed}.png", png(lambda x, y: [255 * ((x, y) in subject)]))
    os.symlink("photos", "shoot")
    write("photos.jsonl", json.dumps({"image": "photos/0.png"}))
    annotation = {"id": 1, "image_id": 1, "bbox": [24, 8, 48, 48]}
    write("boxes.json", json.dumps({"images": [{"id": 1, "file_name": "0.png"}], "annotations": [annotation]}))


class Commands(ProgramTest):
    def test_each_block_runs(self) -> None:
        os.mkdir("given")
        os.chdir("given")
        write_sample_files()
        write_folders()
        self.cutout("batch", "photos", "-o", "cutouts", "--resume", "--report", "cutouts/report-0.jsonl")
        os.chdir("..")

        commands_run = 0
        for page in PAGES:
            for block in blocks(page, "sh"):
                commands = [line for line in block.splitlines() if RUNNABLE.match(line)]
                if commands:
                    with self.subTest(page=page, commands=commands):
                        self.run_on_a_copy(commands)
                commands_run += len(commands)
        self.assertGreater(commands_run, 20)

    def run_on_a_copy(self, commands: list[str]) -> None:
        shutil.rmtree("copy", ignore_errors=True)
        shutil.copytree("given", "copy", symlinks=True)
        variables = os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        shell = ["bash", "-e", "-x", "-o", "pipefail", "-c", "\n".join(commands)]
        done = subprocess.run(shell, cwd="copy", env=variables, capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stderr)
