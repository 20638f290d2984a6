"""The real window on a display of its own, with no window manager: xdotool works it, and the tests read the screen."""

import os
import shutil
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cli.program import WIDTH, ProgramTest, command_line
from gui.dropping import drop

SCREEN = (1280, 820)
CANVAS_MIDDLE = (486, 400)
SURROUND = (0x16, 0x18, 0x1D)
PATIENCE = 600  # seconds: a busy machine may have to compile every kernel first
Point = tuple[int, int]


class WindowTest(ProgramTest):
    display: str
    frame_buffer: Path
    window: subprocess.Popen[bytes]
    running = False

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        screen = "-screen", "0", f"{SCREEN[0]}x{SCREEN[1]}x24", "-fbdir", folder.name, "-nocursor"
        no_repeat = "-r"  # on a busy machine, xdotool may hold a key long enough for it to repeat
        line = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", no_repeat, *screen]
        server = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        assert server.stdout
        cls.display = f":{int(server.stdout.readline())}"
        cls.frame_buffer = Path(folder.name, "Xvfb_screen0")

    def start(self, *arguments: str, **variables: str) -> None:
        """Only the programs in ./bin are on the window's PATH, so it finds no file dialog of this machine's."""
        linker = self.frame_buffer.with_name("ld")  # also on the PATH: PoCL links each kernel that it compiles
        if not linker.exists():
            linker.symlink_to(shutil.which("ld") or "ld")
        environment = os.environ | {
            "DISPLAY": self.display,
            "XDG_STATE_HOME": str(Path("state").absolute()),
            "PATH": f"{Path('bin').absolute()}:{linker.parent}",
            "CUTOUT_SCALE": "1",
            "SDL_VIDEODRIVER": "x11",
            "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        self.running = False
        self.wait_until(lambda: self.colour((2, 2)) == (0, 0, 0), "an earlier window to go")
        self.xdotool("mousemove", *CANVAS_MIDDLE)
        self.window = subprocess.Popen(command_line("gui", *arguments), env=environment | variables)
        self.running = True
        self.addCleanup(self.window.wait)
        self.addCleanup(self.window.kill)
        self.wait_until(lambda: self.colour((2, 2)) != (0, 0, 0), "the window")

    def on_display(self, *words: object) -> str:
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(list(map(str, words)), env=environment, text=True).strip()

    def xdotool(self, *words: object) -> str:
        return self.on_display("xdotool", *words)

    def keys(self, *names: str) -> None:
        self.xdotool("key", *names)

    def enter(self, text: str) -> None:
        self.xdotool("type", text)
        self.keys("Return")

    def handle(self) -> int:
        return int(self.xdotool("search", "--onlyvisible", "--class", "cutout"))

    def title(self) -> str:
        return self.xdotool("getwindowname", self.handle())

    def drop(self, *paths: str) -> None:
        drop(self.display, self.handle(), *map(Path, paths))

    def wait_until(self, condition: Callable[..., object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertTrue(not self.running or self.window.poll() is None, f"the window ended before {what}")
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.03)

    def colour(self, point: Point) -> tuple[int, ...]:
        """The frame buffer is an XWD file: a header, a table of colours, and rows of BGRX."""
        with self.frame_buffer.open("rb", buffering=0) as file:
            header = struct.unpack(">25I", file.read(100))
            file.seek(header[0] + 12 * header[19] + header[12] * point[1] + 4 * point[0])
            return tuple(reversed(file.read(3)))

    def find_photo(self) -> None:
        """Notes where the fitted photo lies on the screen."""
        x, y = CANVAS_MIDDLE
        self.wait_until(lambda: self.colour((5, y)) == SURROUND != self.colour((x, y)), "the photo")
        left = next(column for column in range(x) if self.colour((column, y)) != SURROUND)
        self.scale = 2 * (x - left) / WIDTH
        self.left = left
        self.top = next(row for row in range(y, 0, -1) if self.colour((left + 5, row - 1)) == SURROUND)

    def on_screen(self, pixel: Point) -> Point:
        return round(self.left + self.scale * (pixel[0] + 0.5)), round(self.top + self.scale * (pixel[1] + 0.5))

    def drag_on_screen(self, first: Point, *rest: Point, button: int = 1) -> None:
        moves = [word for point in rest for word in ("mousemove", *point)]
        self.xdotool("mousemove", *first, "mousedown", button, *moves, "mouseup", button)

    def drag(self, *pixels: Point, button: int = 1) -> None:
        self.drag_on_screen(*map(self.on_screen, pixels), button=button)

    def wait_for_cut(self, kept: Point, removed: Point) -> None:
        """The overlay dims what is removed."""

        def brightness(pixel: Point) -> int:
            return max(self.colour(self.on_screen(pixel)))

        self.wait_until(lambda: brightness(kept) > 120 > brightness(removed), f"{kept} kept and {removed} removed")

    def quit(self, *answers: str) -> None:
        self.keys("ctrl+q", *answers)
        self.assertEqual(self.window.wait(PATIENCE), 0)
