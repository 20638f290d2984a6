"""Running the built program on generated photos, with a PNG reader and writer that owe nothing to it."""

import json
import os
import random
import struct
import subprocess
import tempfile
import unittest
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CUTOUT_BUILD", ROOT / "build"))
WIDTH, HEIGHT = 96, 64
BOX = "24,8,48,48"
CHANNELS = {0: 1, 2: 3, 6: 4}  # by PNG colour type


def png(pixel: Callable[[int, int], Sequence[int]], width: int = WIDTH, height: int = HEIGHT) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    colour_type = next(kind for kind, count in CHANNELS.items() if count == len(pixel(0, 0)))
    rows = b"".join(b"\0" + bytes(value for x in range(width) for value in pixel(x, y)) for y in range(height))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND")


@dataclass
class Picture:
    width: int
    height: int
    channels: int
    rows: list[bytearray]

    def at(self, x: int, y: int) -> tuple[int, ...]:
        return tuple(self.rows[y][x * self.channels : (x + 1) * self.channels])

    def subject(self) -> set[tuple[int, int]]:
        return {(x, y) for y in range(self.height) for x in range(self.width) if self.at(x, y)[-1] >= 128}


def decode(data: bytes) -> Picture:
    width, height, _, colour_type = struct.unpack(">IIBB", data[16:26])
    size, packed, at = CHANNELS[colour_type], b"", 8
    while at < len(data):
        (length,) = struct.unpack(">I", data[at : at + 4])
        packed += data[at + 8 : at + 8 + length] * (data[at + 4 : at + 8] == b"IDAT")
        at += length + 12
    raw, stride, rows = zlib.decompress(packed), width * size + 1, [bytearray(width * size)]
    for start in range(0, len(raw), stride):
        row = bytearray(raw[start + 1 : start + stride])
        for i, up in enumerate(rows[-1]):
            left, corner = (row[i - size], rows[-1][i - size]) if i >= size else (0, 0)
            guesses = [0, left, up, (left + up) // 2]
            nearest = [(abs(left + up - corner - value), rank, value) for rank, value in enumerate((left, up, corner))]
            row[i] = (row[i] + [*guesses, min(nearest)[2]][raw[start]]) % 256
        rows.append(row)
    return Picture(width, height, size, rows[1:])


def read(path: str | Path) -> Picture:
    return decode(Path(path).read_bytes())


def disc(radius: float = 18, centre: int = WIDTH // 2) -> set[tuple[int, int]]:
    return {(x, y) for y in range(HEIGHT) for x in range(WIDTH) if abs(complex(x - centre, y - HEIGHT // 2)) <= radius}


def photo(seed: int = 0, subject: set[tuple[int, int]] | None = None) -> bytes:
    """A red subject on green, with noise."""
    noise, inside = random.Random(seed), subject or disc()
    return png(lambda x, y: [c + noise.getrandbits(4) for c in ((200, 40, 30) if (x, y) in inside else (30, 130, 60))])


def trimap(inner: float = 12, outer: float = 24) -> bytes:
    sure, possible = disc(inner), disc(outer)
    return png(lambda x, y: [255 if (x, y) in sure else 128 if (x, y) in possible else 0])


def write(path: str | Path, content: str | bytes) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(os.fsencode(content))


def write_photos(count: int) -> None:
    for seed in range(count):
        write(f"in/{seed}.png", photo(seed))


def tree(folder: str) -> dict[str, bytes]:
    """A folder's results: neither dot files nor reports."""
    files = [path for path in Path(folder).rglob("[!.]*") if path.is_file() and path.suffix != ".jsonl"]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def records(path: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def command_line(*arguments: object, program: str = "cutout") -> list[str]:
    device = os.environ.get("CUTOUT_TEST_DEVICE")
    chosen = ["--device", device] if device and arguments[:1] in (("segment",), ("batch",), ("gui",)) else []
    return [str(word) for word in (BUILD / program, *arguments[:1], *chosen, *arguments[1:])]


@dataclass
class Result:
    data: bytes
    out: str
    err: str


class ProgramTest(unittest.TestCase):
    """Each test runs in an empty folder."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def cutout(self, *arguments: object, code: int = 0, says: str = "", stdin: bytes = b"", **variables: str) -> Result:
        """Checks the exit code, and that standard error holds `says`. FAULT_ variables are those of faults.c."""
        faulty = any(name.startswith("FAULT_") for name in variables)
        line = command_line(*arguments, program="tests/cutout-faulty" if faulty else "cutout")
        done = subprocess.run(line, input=stdin, capture_output=True, env=os.environ | variables, timeout=300)
        result = Result(done.stdout, os.fsdecode(done.stdout), os.fsdecode(done.stderr))
        self.assertEqual(done.returncode, code, result.err)
        self.assertIn(says, result.err)
        self.assertNotIn("Sanitizer", result.err)
        return result

    def assert_close(self, found: set[tuple[int, int]], wanted: set[tuple[int, int]]) -> None:
        self.assertGreater(len(found & wanted) / len(found | wanted), 0.9)
