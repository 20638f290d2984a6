"""The photos that the built-in profile is fitted on, and how a mask is scored against them."""

from pathlib import Path

import numpy as np
from PIL import Image

from engine import Array, Example

TASKS = {
    "none": ("ecssd/auto", "studio/auto", "grabcut/auto", "matting/auto"),
    "box": ("grabcut/box", "berkeley/box", "ecssd/box"),
    "strokes": ("grabcut/strokes", "voc/strokes"),
    "band": ("grabcut/lasso", "grabcut/rough", "berkeley/rough"),
}


def load_task(data: Path, task: str) -> list[Example]:
    group, hint = task.split("/")

    def plane(folder: str, photo: Path) -> Array:
        return np.array(Image.open(data / group / folder / f"{photo.stem}.png").convert("L"))

    return [
        Example(
            task,
            photo.stem,
            np.array(Image.open(photo).convert("RGBA")),
            plane("truth", photo),
            None if hint == "auto" else plane(hint, photo),
        )
        for photo in sorted((data / group / "images").iterdir())
    ]


def load_kind(data: Path, kind: str) -> list[Example]:
    return [example for task in TASKS[kind] for example in load_task(data, task)]


def for_fitting(examples: list[Example]) -> list[Example]:
    """A box round the whole photo is no hint at all, and belongs to another model."""
    return [example for example in examples if example.trimap is None or (example.trimap != 128).any()]


def undecided(example: Example) -> Array:
    """The scored pixels that the hint leaves open."""
    scored: Array = example.truth != 128
    return scored if example.trimap is None else scored & (example.trimap == 128)


def error(example: Example, mask: Array) -> float:
    return float(
        100 * np.count_nonzero((mask != example.truth) & (example.truth != 128)) / np.count_nonzero(undecided(example))
    )


def overlap(example: Example, mask: Array) -> float:
    found, wanted = (mask == 255) & (example.truth != 128), example.truth > 128
    return float(100 * np.count_nonzero(found & wanted) / np.count_nonzero(found | wanted))
