"""Fitting each part of one hint kind's model, and profiles as files."""

import argparse
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

import numpy as np
import regressions
from examples import overlap

from engine import KINDS, LESSONS, MAX_REGIONS, MODEL, ROUNDS, SEARCH_ROUND, Array, Engine, Example

T = TypeVar("T")
ROOT = Path(__file__).resolve().parents[2]
PROFILE = ROOT / "assets/profile.json"
ROWS_PER_PHOTO = 600
SHRINKAGE = 1.5e-3  # for each row, what refit.py's prior is worth in `cutout calibrate`


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("data", type=Path, help="the folder of benchmark photos")
    result.add_argument("--build", type=Path, default=ROOT / "build", help="where cutout and liblessons.so are")
    return result


class Fitter:
    def __init__(self, build: Path, threads: int = 3) -> None:
        self.engines = [Engine(build) for _ in range(threads)]
        self.profile = np.zeros(len(KINDS), MODEL)
        self.profile["rounds"]["thresholds"] = (-0.5, 0.5)

    def each(self, work: Callable[[Engine, Example], T], examples: list[Example]) -> list[T]:
        idle: SimpleQueue[Engine] = SimpleQueue()
        for engine in self.engines:
            idle.put(engine)

        def run(example: Example) -> T:
            engine = idle.get()
            try:
                return work(engine, example)
            finally:
                idle.put(engine)

        with ThreadPoolExecutor(len(self.engines)) as pool:
            return list(pool.map(run, examples))

    def model(self, kind: str) -> Any:
        return self.profile[KINDS.index(kind)]

    def region_truth(self, engine: Engine, example: Example, subject: str) -> tuple[Array, Any, Array, Array]:
        """A lesson, with each region's undecided area and the share of it that is foreground."""
        features, lesson = engine.lesson(example, self.profile, subject)
        (left, top, width, height), columns, rows = lesson["view"], int(lesson["width"]), int(lesson["height"])
        truth = example.truth[
            np.ix_(
                top + (2 * np.arange(rows) + 1) * height // (2 * rows),
                left + (2 * np.arange(columns) + 1) * width // (2 * columns),
            )
        ]
        owners = lesson["owners"][: rows * columns]
        area = np.bincount(owners, lesson["labels"][: rows * columns] == 128, MAX_REGIONS)
        share = np.bincount(owners, truth.ravel() / 255, MAX_REGIONS) / np.maximum(
            np.bincount(owners, None, MAX_REGIONS), 1
        )
        return features, lesson, area, share

    def fit_boundary(self, kind: str, examples: list[Example]) -> None:
        def rows(engine: Engine, example: Example) -> Array:
            features, lesson, area, share = self.region_truth(engine, example, "boundary")
            a, b, length = lesson["borders"][: len(features)].T
            table = np.c_[features - features.mean(0), np.abs(share[a] - share[b]) > 0.5, length]
            return np.asarray(table[(area[a] > 0) | (area[b] > 0)][::2])

        table = np.concatenate(self.each(rows, examples))
        weights, _ = regressions.logistic(table[:, :-2], table[:, -2], table[:, -1], 1e-4)
        self.model(kind)["boundary"][: len(weights)] = weights

    def observe(self, examples: list[Example], round_number: int) -> list[tuple[Array, Array]]:
        return self.each(
            lambda engine, example: engine.observe(example, self.profile, round_number, ROWS_PER_PHOTO), examples
        )

    def fit_round(
        self, kind: str, examples: list[Example], round_number: int, without: frozenset[str] = frozenset()
    ) -> None:
        cues, outcomes = (np.concatenate(part) for part in zip(*self.observe(examples, round_number), strict=True))
        cues *= [name not in without for name in self.engines[0].cue_names(kind, round_number)]
        weights, thresholds = regressions.ordered_logistic(cues, outcomes, SHRINKAGE)
        regression = self.model(kind)["rounds"][round_number]
        regression["weights"][: len(weights)], regression["thresholds"] = weights, thresholds

    def fit_search(self, kind: str, examples: list[Example]) -> None:
        def rows(engine: Engine, example: Example) -> tuple[Array, Array]:
            features, lesson, area, share = self.region_truth(engine, example, "search")
            wrong = np.abs(lesson["sides"] - share) @ area
            return features, wrong / (area.sum() if kind == "box" else np.maximum(lesson["sides"], share) @ area + 1)

        features, losses = (np.array(part) for part in zip(*self.each(rows, examples), strict=True))
        weights = regressions.blend(features, losses, 0.01 * losses.mean())
        self.model(kind)["search"][: len(weights)] = weights

    def fit_confidence(self, kind: str, examples: list[Example]) -> None:
        def row(engine: Engine, example: Example) -> Array:
            features, _ = engine.lesson(example, self.profile, "confidence")
            return np.asarray(np.r_[features[0, 1:], overlap(example, engine.mask(example, self.profile)) / 100])

        table = np.array(self.each(row, examples))
        weights, constant = regressions.logistic(table[:, :-1], table[:, -1], np.ones(len(table)), 5e-3)
        self.model(kind)["confidence"][: 1 + len(weights)] = np.r_[constant, weights]

    def fit_rounds(self, kind: str, examples: list[Example], without: frozenset[str] = frozenset()) -> None:
        """Each round learns from the ones before it, and the search comes between two of them."""
        for round_number in range(ROUNDS):
            if round_number == SEARCH_ROUND and kind != "band":
                self.fit_search(kind, examples)
            self.fit_round(kind, examples, round_number, without)

    def lists(self, kind: str, model: dict[str, Any]) -> list[tuple[dict[str, float], list[str], Array]]:
        """Each list of weights: in the file's model, its names, and in the profile."""
        engine, own = self.engines[0], self.model(kind)
        rounds = [
            (model["rounds"][i]["weights"], engine.cue_names(kind, i), own["rounds"][i]["weights"])
            for i in range(ROUNDS)
        ]
        return rounds + [(model[lesson], engine.feature_names(lesson), own[lesson]) for lesson in LESSONS]

    def load(self, path: Path) -> None:
        for kind, model in json.loads(path.read_text())["models"].items():
            self.model(kind)["rounds"]["thresholds"] = [regression["thresholds"] for regression in model["rounds"]]
            for stored, names, weights in self.lists(kind, model):
                weights[: len(names)] = [stored.get(name, 0) for name in names]

    def save(self, path: Path) -> None:
        def short(number: float) -> float:
            return float(f"{number:.6g}")

        models: dict[str, dict[str, Any]] = {}
        for kind in KINDS:
            rounds = [
                {"weights": {}, "thresholds": [short(t) for t in pair]}
                for pair in self.model(kind)["rounds"]["thresholds"]
            ]
            models[kind] = {"rounds": rounds} | {lesson: {} for lesson in LESSONS}
            for stored, names, weights in self.lists(kind, models[kind]):
                stored.update(zip(names, map(short, weights), strict=False))
        path.write_text(json.dumps({"format": "cutout-profile", "version": 1, "models": models}, indent=2) + "\n")
