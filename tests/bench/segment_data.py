"""The photos of the segmentation benchmark, running cutout on them, and scoring masks."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import common
import numpy as np
from PIL import Image
from segment_peers import Array


def grey(path: Path) -> Array:
    return np.array(Image.open(path).convert("L"))


@dataclass(frozen=True)
class Case:
    path: Path
    hint: str  # a folder beside the photo's, or "auto"

    def beside(self, folder: str) -> Path:
        return self.path.parents[1] / folder / f"{self.path.stem}.png"

    def photo(self) -> Array:
        return np.array(Image.open(self.path).convert("RGB"))

    def truth(self) -> Array:
        """0 or 255, and 128 where it is not scored."""
        return grey(self.beside("truth"))

    def peer_trimap(self) -> Array:
        """Peers cannot go without a hint, and get a box ten pixels inside the frame."""
        if self.hint != "auto":
            return grey(self.beside(self.hint))
        width, height = Image.open(self.path).size
        return np.pad(np.full((height - 20, width - 20), 128, np.uint8), 10)

    def undecided(self) -> Array:
        scored: Array = self.truth() != 128
        return scored if self.hint == "auto" else scored & (grey(self.beside(self.hint)) == 128)

    def result(self, folder: Path, kind: str = "mask") -> Array:
        return grey(folder / f"{self.path.stem}.{kind}.png")


def cases_of(data: Path, task: str, every: int) -> list[Case]:
    group, hint = task.split("/")
    return [Case(path, hint) for path in sorted((data / group / "images").iterdir())[::every]]


def run_batch(cases: Sequence[Case], out: Path, device: str, *options: object, trimaps: Path | None = None) -> None:
    """Writes the masks of cases of one task."""
    hints = [] if cases[0].hint == "auto" else ["--trimaps", trimaps or cases[0].beside(cases[0].hint).parent]
    words = ["batch", *(case.path for case in cases), "-o", out, "--device", device, "--force", "--quiet", *hints]
    subprocess.run([common.BUILD / "cutout", *map(str, [*words, *(options or ("--write", "mask"))])], check=True)


def overlap(mask: Array, truth: Array) -> float:
    found, wanted = mask & (truth != 128), truth == 255
    return float(100 * np.count_nonzero(found & wanted) / np.count_nonzero(found | wanted))


def error(mask: Array, truth: Array, undecided: Array) -> float:
    return float(100 * np.count_nonzero((mask != (truth == 255)) & (truth != 128)) / np.count_nonzero(undecided))
