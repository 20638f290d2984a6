"""The engine, called in this process through build/liblessons.so."""

import ctypes as c
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
KINDS = ("none", "box", "strokes", "band")
LESSONS = ("boundary", "search", "confidence")
ROUNDS, SEARCH_ROUND, MAX_CUES = 4, 2, 48
MAX_REGIONS, HYPOTHESES = 1536, 14
MAX_BORDERS, MAX_PIXELS = 6 * MAX_REGIONS, 64 * MAX_REGIONS
NEVER, ALWAYS = 1, 2

# A hint kind's part of cutout_profile.
MODEL = np.dtype(
    [("rounds", [("weights", "f4", MAX_CUES), ("thresholds", "f4", 2)], ROUNDS)]
    + [(lesson, "f4", MAX_CUES) for lesson in LESSONS]
)
LESSON = np.dtype(
    [
        ("view", "i4", 4),
        ("width", "i4"),
        ("height", "i4"),
        ("rows", "i4"),
        ("features", "f4", MAX_BORDERS * MAX_CUES),
        ("borders", "i4", (MAX_BORDERS, 3)),
        ("owners", "i4", MAX_PIXELS),
        ("labels", "u1", MAX_PIXELS),
        ("sides", "u1", (HYPOTHESES, MAX_REGIONS)),
    ]
)


class Image(c.Structure):
    _fields_ = (
        ("pixels", c.c_void_p),
        ("width", c.c_int),
        ("height", c.c_int),
        ("stride", c.c_size_t),
        ("format", c.c_int),
        ("buffer", c.c_void_p),
    )


class Hints(c.Structure):
    _fields_ = (("trimap", c.POINTER(Image)), ("box", c.c_void_p), ("prior", c.POINTER(Image)))


class Settings(c.Structure):
    _fields_ = (
        ("profile", c.c_void_p),
        ("seed", c.c_uint64),
        ("update", c.c_int),
        ("thresholds", c.c_void_p),
        ("preview_pixels", c.c_int),
        ("progress", c.c_void_p * 2),
    )


class Observations(c.Structure):
    _fields_ = (
        ("capacity", c.c_size_t),
        ("count", c.c_size_t),
        ("cue_count", c.c_int),
        ("cues", c.c_void_p),
        ("outcomes", c.c_void_p),
        ("kind", c.c_int),
    )


class Error(c.Structure):
    _fields_ = (("status", c.c_int), ("message", c.c_char * 4096))


MIRRORED = [
    MODEL.itemsize,
    LESSON.itemsize,
    *map(c.sizeof, (Image, Hints, Settings, Observations, Error)),
    len(KINDS),
    SEARCH_ROUND,
    ALWAYS,
]


@dataclass(eq=False)
class Example:
    task: str
    name: str
    photo: Array  # RGBA
    truth: Array  # 128 is not scored
    trimap: Array | None

    @property
    def group(self) -> str:
        return self.task.split("/")[0]


def view_of(pixels: Array | None) -> Any:
    if pixels is None:
        return None
    return c.pointer(
        Image(pixels.ctypes.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], 3 * (pixels.ndim == 3))
    )


class Engine:
    def __init__(self, build: Path) -> None:
        self.library = c.CDLL(str(build / "liblessons.so"))
        if list((c.c_int * len(MIRRORED)).in_dll(self.library, "mirrored")) != MIRRORED:
            raise RuntimeError("the types in tools/fit/engine.py no longer match the engine's")
        self.library.cutout_prepare_process()
        self.context = c.c_void_p()
        self.call("cutout_context_create", None, c.byref(self.context))

    def call(self, function: str, *arguments: Any) -> None:
        error = Error()
        if getattr(self.library, function)(*arguments, c.byref(error)):
            raise RuntimeError(error.message.decode())

    def names(self, function: str, *arguments: int) -> list[str]:
        lookup = getattr(self.library, function)
        lookup.restype = c.c_char_p
        return [name.decode() for name in takewhile(bool, (lookup(*arguments, i) for i in count()))]

    def cue_names(self, kind: str, round_number: int) -> list[str]:
        return self.names("cutout_cue_name", KINDS.index(kind), round_number)

    def feature_names(self, lesson: str) -> list[str]:
        return self.names(f"cutout_{lesson}_feature_name")

    @contextmanager
    def opened(self, example: Example, profile: Array, update: int = NEVER) -> Iterator[tuple[Any, Any, Any]]:
        """The first three arguments of a solve."""
        photo = c.c_void_p()
        self.call("cutout_photo_create", self.context, view_of(example.photo), c.byref(photo))
        hints = Hints(view_of(example.trimap))
        try:
            yield photo, c.byref(hints), c.byref(Settings(profile=profile.ctypes.data, update=update))
        finally:
            self.library.cutout_photo_destroy(photo)

    def mask(self, example: Example, profile: Array, update: int = NEVER) -> Array:
        mask = np.empty_like(example.truth)
        with self.opened(example, profile, update) as solve:
            self.call("cutout_segment", *solve, None)
            self.call("cutout_photo_mask", solve[0], view_of(mask))
        return mask

    def observe(self, example: Example, profile: Array, round_number: int, rows: int) -> tuple[Array, Array]:
        cues, outcomes = np.empty(rows * MAX_CUES, "f4"), np.empty(rows, "i4")
        seen = Observations(capacity=rows, cues=cues.ctypes.data, outcomes=outcomes.ctypes.data)
        with self.opened(example, profile) as solve:
            self.call("cutout_observe", *solve, round_number, view_of(example.truth), c.byref(seen))
        return cues[: seen.count * seen.cue_count].reshape(-1, seen.cue_count), outcomes[: seen.count]

    def lesson(self, example: Example, profile: Array, subject: str) -> tuple[Array, Any]:
        """The subject's features, a row each, and the rest of the lesson."""
        lesson = np.zeros((), LESSON)
        with self.opened(example, profile) as solve:
            self.call("take_lesson", *solve, LESSONS.index(subject), c.c_void_p(lesson.ctypes.data))
        width = len(self.feature_names(subject))
        return lesson["features"][: lesson["rows"] * width].reshape(-1, width).astype(float), lesson
