"""What a user does in the window, on a photo of two red discs on green."""

import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from cli.program import BOX, BUILD, disc, photo, read, tree, write
from gui.desktop import PATIENCE, WindowTest

LEFT, RIGHT, CORNER = (28, 32), (68, 32), (2, 2)
LEFT_DISC, RIGHT_DISC = disc(13, LEFT[0]), disc(13, RIGHT[0])
ERROR_BANNER = (0x5C, 0x21, 0x29)


def project(path: str) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


class Window(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        write("a.png", photo(subject=LEFT_DISC | RIGHT_DISC))

    def open_and_box(self, *arguments: str) -> None:
        self.start(*arguments)
        self.find_photo()
        self.drag((10, 14), (30, 30), (46, 50))
        self.wait_until(lambda: self.title().startswith("*"), "the box")
        self.wait_for_cut(kept=LEFT, removed=RIGHT)

    def test_box_brushes_undo_save_and_reopen(self) -> None:
        self.open_and_box("a.png", "-o", "out.png")
        self.keys("k")
        self.drag((80, 56), (88, 56))
        self.keys("r")
        self.drag((28, 24))
        self.drag((5, 5), (9, 5), button=3)
        self.keys("ctrl+z", "ctrl+z", "ctrl+y", "ctrl+s")
        self.quit()
        saved = project("out.cutout")
        self.assertEqual(saved["options"], {"box": [10, 14, 37, 37]})
        drawn = [(mark["kind"], mark["points"]) for mark in saved["marks"]]
        self.assertEqual(drawn, [("keep", [80, 56, 88, 56]), ("remove", [28, 24])])
        subject = read("out.png").subject()
        self.assertEqual([p in subject for p in [(28, 40), (84, 56), (28, 24), (7, 5)]], [True, True, False, False])

        self.cutout("segment", "out.cutout", "-o", "segmented.png")
        # Once with the usual renderer, whose OpenGL driver leaks and is unloaded before it can be named.
        self.start("out.cutout", "-o", "reopened.png", SDL_RENDER_DRIVER="", LSAN_OPTIONS="detect_leaks=0")
        self.keys("ctrl+s")
        self.quit()
        for again in ("segmented.png", "reopened.png"):
            self.assertEqual(Path(again).read_bytes(), Path("out.png").read_bytes())

    def test_work_is_recovered_after_a_kill(self) -> None:
        self.open_and_box("a.png", "-o", "out.png")
        self.window.kill()
        self.start("a.png", "-o", "out.png")
        self.wait_for_cut(kept=LEFT, removed=RIGHT)
        self.assertEqual(self.title(), "*a.png - cutout")
        self.quit("Return")
        self.assert_close(read("out.png").subject(), LEFT_DISC)
        self.assertEqual(list(Path("state").rglob("*.cutout")), [])

    def test_quitting_and_replacing_ask_first(self) -> None:
        write("out.png", "precious")
        self.open_and_box("a.png", "-o", "out.png")
        self.keys("ctrl+q", "Escape", "ctrl+s", "Escape", "l")
        self.drag((50, 10), (90, 10), (90, 54), (50, 54))
        self.wait_for_cut(kept=RIGHT, removed=LEFT)
        self.quit("d")
        self.assertEqual(Path("out.png").read_text(), "precious")
        self.assertEqual(list(Path().rglob("*.cutout")), [])

    def test_the_built_in_dialog_opens_and_saves_and_an_error_leaves_the_window_open(self) -> None:
        write("broken.png", "no picture")
        self.start()
        self.keys("ctrl+o")
        self.enter("broken.png")
        self.wait_until(lambda: self.colour((4, 70)) == ERROR_BANNER, "the error")
        self.keys("ctrl+o", "Down", "Return")
        self.find_photo()
        self.wait_for_cut(kept=LEFT, removed=CORNER)
        self.keys("ctrl+s")
        self.enter("my cutout")
        self.quit()
        self.assertIn(LEFT, read("my cutout.png").subject())

    def test_a_dropped_photo_opens_and_several_make_a_strip(self) -> None:
        for name in ("50% off #1.png", "more/b.png", "not dropped.png"):
            write(name, photo())
        self.start()
        self.drop("50% off #1.png")
        self.wait_until(lambda: self.title() == "50% off #1.png - cutout", "the photo")
        self.drop("more", "a.png")
        for title in ("a.png - cutout", "b.png - cutout"):
            self.wait_until(lambda title=title: self.title() == title, title)
            self.keys("Right")
        self.quit()

    def test_the_desktops_dialog_is_used_where_there_is_one(self) -> None:
        write("bin/zenity", '#!/bin/sh\nprintf "%s\\n" "$@" > asked\necho "$PWD/chosen.webp"\n')
        Path("bin/zenity").chmod(0o755)
        self.start("a.png")
        self.keys("ctrl+s")
        self.wait_until(Path("chosen.webp").exists, "the cutout")
        self.quit()
        self.assertIn(f"{Path.cwd()}/a.cutout.png\n--save\n", Path("asked").read_text())

    def test_the_panel_sets_thresholds_and_finishing(self) -> None:
        self.open_and_box("a.png", "-o", "out.png")
        self.drag_on_screen((1230, 150), (1215, 150), (1200, 150))
        self.drag_on_screen((1140, 401))
        self.drag_on_screen((1238, 523))
        self.enter("1.5")
        self.keys("ctrl+s")
        self.quit()
        options = project("out.cutout")["options"]
        self.assertEqual((options["crop"], options["feather"], len(options["thresholds"])), (True, 1.5, 2))
        self.assertLess(read("out.png").width, 40)

    def test_a_dense_screen_gets_everything_larger(self) -> None:
        self.start("a.png", "-o", "out.png", CUTOUT_SCALE="1.5")
        self.drag_on_screen((1140, 68))
        self.wait_until(Path("out.png").exists, "the Save button to work")
        self.quit()

    def test_shortcuts_work_on_a_cyrillic_keyboard(self) -> None:
        self.keys("shift")  # xdotool's keyboard brings its own layout with its first key
        self.on_display("setxkbmap", "ru")
        self.addCleanup(self.on_display, "setxkbmap", "us")
        self.start("a.png", "-o", "out.png")
        self.keys("ctrl+Cyrillic_yeru", "ctrl+Cyrillic_shorti")  # where S and Q are
        self.assertEqual(self.window.wait(PATIENCE), 0)
        self.assertIn(LEFT, read("out.png").subject())

    def test_a_batch_is_reviewed_least_confident_first(self) -> None:
        for name, subject in {"plain": disc(), "two": LEFT_DISC | RIGHT_DISC, "speck": disc(2)}.items():
            write(f"in/{name}.png", photo(subject=subject))
        self.cutout("batch", "in", "-o", "out", "--report", "out/report.jsonl", "--box", BOX, "--feather", 1)
        batch = tree("out")
        records = map(json.loads, Path("out/report.jsonl").read_text().splitlines())
        self.start("in", "-o", "out")
        for _, image in sorted((record["confidence"], record["image"]) for record in records):
            title = f"{Path(image).name} - cutout"
            self.wait_until(lambda title=title: self.title() == title, title)
            self.keys("ctrl+s", "Return", "Right")
        self.quit()
        self.assertEqual({name: tree("out")[name] for name in batch}, batch)
        self.assertEqual(project("out/two.cutout")["options"], {"box": [24, 8, 48, 48], "feather": 1})

    def test_an_idle_window_sleeps(self) -> None:
        def wakes() -> int:
            status = ""
            for thread in Path(f"/proc/{self.window.pid}/task").iterdir():
                with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
                    status += (thread / "status").read_text()
            return sum(int(line.split()[1]) for line in status.splitlines() if "ctxt_switches" in line)

        def sleeps_for_a_second() -> bool:
            before = wakes()
            time.sleep(1)
            return wakes() == before

        self.open_and_box("a.png")
        self.wait_until(sleeps_for_a_second, "the window to rest")

    def test_only_the_window_needs_a_display_or_sdl(self) -> None:
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        done = subprocess.run(
            [BUILD / "cutout", "gui"], env=environment | {"XDG_RUNTIME_DIR": "/"}, capture_output=True
        )
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"no display", done.stderr)
        self.assertNotIn(b"libSDL", (BUILD / "cutout").read_bytes())
