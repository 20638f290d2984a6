"""One photo, from files to files."""

import json
import os
import subprocess
import time
from pathlib import Path

from cli.program import (
    BOX,
    HEIGHT,
    WIDTH,
    ProgramTest,
    command_line,
    decode,
    disc,
    photo,
    png,
    read,
    tree,
    trimap,
    write,
)


class Segment(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        write("a.png", photo())

    def test_the_default_output_lies_beside_the_photo(self) -> None:
        write("sub.dir/b.JPG", photo())
        self.assertEqual(self.cutout("segment", "sub.dir/b.JPG").out, "sub.dir/b.cutout.png\n")
        result = read("sub.dir/b.cutout.png")
        self.assert_close(result.subject(), disc())
        self.assertEqual(result.at(0, 0), (0, 0, 0, 0))

    def test_only_the_first_run_compiles_and_says_so(self) -> None:
        cache = str(Path("cache").resolve())
        self.cutout("segment", "a.png", "-o", "first.png", says="compiling kernels", XDG_CACHE_HOME=cache)
        self.assertEqual(self.cutout("segment", "a.png", "-o", "second.png", XDG_CACHE_HOME=cache).err, "")
        self.assertEqual(Path("first.png").read_bytes(), Path("second.png").read_bytes())
        self.assert_close(read("first.png").subject(), disc())

    def test_a_killed_first_run_leaves_no_process_and_no_stray_file(self) -> None:
        cache = Path("cache").resolve()
        ended, held = os.pipe()  # each copy of the program holds it open
        variables = os.environ | {"XDG_CACHE_HOME": str(cache)}
        with subprocess.Popen(command_line("segment", "a.png", "-q"), env=variables, pass_fds=[held]) as process:
            os.close(held)
            while process.poll() is None and not any(cache.glob("cutout/*.bin")):
                time.sleep(0.05)
            process.kill()
        entries = set(cache.glob("cutout/*.bin"))
        self.assertTrue(entries)
        with open(ended, "rb") as pipe:
            pipe.read()
        self.assertEqual(set((cache / "cutout").iterdir()), entries)

    def test_every_output_and_the_record(self) -> None:
        write("t.png", trimap())
        names = {"mask": "m.png", "alpha": "al.png", "probability": "p.png", "rle": "r.json", "outline": "o.svg"}
        flags = [f"--{kind}={name}" for kind, name in names.items()]
        result = self.cutout("segment", "a.png", "--trimap=t.png", "-o", "c.png", *flags, "--update=always", "--json")
        for name in ("c.png", "m.png", "al.png", "p.png"):
            self.assert_close(read(name).subject(), disc())
        self.assertEqual({value for row in read("m.png").rows for value in row}, {0, 255})
        self.assertEqual(json.loads(Path("r.json").read_text())["size"], [HEIGHT, WIDTH])
        self.assertIn("<path", Path("o.svg").read_text())

        record = json.loads(result.out)
        self.assertEqual([record[key] for key in ("version", "image", "status", "error")], [1, "a.png", "ok", None])
        self.assertEqual(record["options"], {"trimap": "t.png", "update": "always"})
        self.assertEqual(record["outputs"], names | {"cutout": "c.png"})
        self.assertTrue(0 <= record["confidence"] <= 1 and record["device"])
        self.assertLessEqual({"decode", "encode", "total"}, set(record["times"]))
        for threshold in record["thresholds"]:
            self.assertTrue(threshold["low"] <= threshold["mean"] <= threshold["high"], threshold)
            self.assertEqual(threshold["low"] < threshold["high"], record["thresholds_updated"])

    def test_a_pipe_and_a_batch_give_the_same_bytes(self) -> None:
        options = ["--box", BOX, "--feather", 1.5, "--crop", "--seed", 7]
        piped = self.cutout("segment", "-", *options, stdin=photo()).data
        self.cutout("batch", "a.png", "-o", "out", *options)
        self.assertEqual(tree("out"), {"a.png": piped})

    def test_finishing_options_reach_the_engine(self) -> None:
        ring_and_dot = (disc(18) - disc(6)) | disc(4, centre=10)
        write("t.png", png(lambda x, y: [255 * ((x, y) in ring_and_dot)]))
        write("blue.png", png(lambda x, y: [0, 0, 255], 3, 2))
        solid = ["--keep-largest", "--fill-holes"]
        listed = [
            {"name": "grown", "grow": 4},
            {"name": "shrunk", "shrink": 4},
            {"name": "inverted", "invert": True},
            {"name": "cropped", "crop": True, "margin": 3},
            {"name": "canvas", "canvas": [200, 100], "background": "#102030"},
            {"name": "picture", "background": "blue.png"},
            {"name": "blurred", "background": "blur", "blur": 9},
            {"name": "jpeg", "format": "jpeg", "quality": 50},
        ]
        write("list", "\n".join(json.dumps({"image": "a.png"} | entry) for entry in listed))
        self.cutout("batch", "--list=list", "-o", "out", "--trimap=t.png", "--edge=hard", *solid)
        self.assert_close(read("out/grown.png").subject(), disc(22))
        self.assert_close(read("out/shrunk.png").subject(), disc(14))
        self.assertEqual(read("out/inverted.png").subject(), disc(999) - disc(18))
        self.assertEqual((read("out/cropped.png").width, read("out/cropped.png").height), (43, 43))
        self.assertEqual((read("out/canvas.png").width, read("out/canvas.png").at(0, 0)), (200, (16, 32, 48, 255)))
        self.assertEqual(read("out/picture.png").at(0, 0), (0, 0, 255, 255))
        self.assertAlmostEqual(read("out/blurred.png").at(0, 0)[1], 137, delta=8)
        self.assertEqual(Path("out/jpeg.jpg").read_bytes()[:2], b"\xff\xd8")

    def test_a_name_without_an_extension_takes_the_format_option(self) -> None:
        self.cutout("segment", "a.png", "-o", "result", "--format=webp")
        self.assertEqual(Path("result").read_bytes()[8:12], b"WEBP")

    def test_boxes(self) -> None:
        clipped = self.cutout("segment", "a.png", "--box", "-20,-20,95,200", "--mask", "-").data
        self.assert_close(decode(clipped).subject(), disc())
        for box in ("96,0,10,10", "-10,0,10,10", "5,5,0,10", "0,0,0,0", "5,5,-3,4"):
            self.cutout("segment", "a.png", "--box", box, code=1, says=f"{WIDTH}x{HEIGHT}")

    def test_bad_inputs_are_named(self) -> None:
        write("cut.png", photo()[:500])
        write("small.png", png(lambda x, y: [0], 5, 4))
        record = json.loads(self.cutout("segment", "cut.png", "--json", code=1, says="cut.png").out)
        self.assertEqual((record["status"], record["confidence"]), ("failed", None))
        self.cutout("segment", "absent.png", code=1, says="absent.png: No such file")
        self.cutout("segment", "a.png", "--trimap", "small.png", code=1, says="5x4, but the photo is 96x64")
        self.cutout("segment", "a.png", "--edge-marks", "small.png", code=1, says="5x4")
        self.cutout("segment", "a.png", "--profile", "small.png", code=1, says="small.png")
        self.cutout("segment", "a.png", "--background", "white", code=1, says="#rrggbb")
        self.cutout("segment", "a.png", "--max-pixels", 100, code=1, says="--max-pixels")
        self.assertEqual(set(tree(".")), {"a.png", "cut.png", "small.png"})

    def test_nothing_is_lost(self) -> None:
        write("t.png", trimap())
        write("old.png", "mine")
        os.symlink("a.png", "soft.png")
        os.link("a.png", "hard.png")
        before = tree(".")
        for output in ("a.png", "./soft.png", "hard.png", "t.png"):
            self.cutout("segment", "a.png", "--trimap=t.png", "-o", output, "--force", code=4, says="is an input")
        self.cutout("segment", "a.png", "-o", "new.png", "--mask", "old.png", code=4, says="--force")
        self.cutout("segment", "a.png", "-o", "absent/new.png", code=4, says="absent/new.png")
        self.assertEqual(tree("."), before)
        self.cutout("segment", "a.png", "--mask", "old.png", "--force")
        self.assert_close(read("old.png").subject(), disc())
