"""Every feature through the library, `segment` and `batch`, by size, beside its floor; and the first run ever."""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

import common
import cv2
import numpy as np
from PIL import Image
from solve_scenes import Scene, make_scenes

BATCH_MEGAPIXELS, MOST_IN_A_BATCH = 96, 64
CORES = len(os.sched_getaffinity(0))


@dataclass
class Feature:
    result: str
    flags: str = "--box {box}"

    def arguments(self, scene: Scene) -> list[str]:
        output = "-o" if self.result == "cutout" else f"--{self.result}"
        return [str(scene.photo), *scene.words(self.flags), output, str(scene.photo.with_suffix(".out.png"))]


FEATURES = {
    "Box to mask": Feature("mask"),
    "Box to alpha": Feature("alpha"),
    "Box to cutout": Feature("cutout"),
    "Box to probability": Feature("probability"),
    "No hint to mask": Feature("mask", ""),
    "Strokes to mask": Feature("mask", "--trimap {strokes}"),
    "Band to mask": Feature("mask", "--trimap {band}"),
    "Band to full alpha": Feature("alpha", "--trimap {band} --edge full"),
    "Mask, with a dab": Feature("mask", "--box {box} --trimap {dab}"),
    "Mask, with a prior": Feature("mask", "--box {box} --prior {prior}"),
    "Mask, thresholds updated": Feature("mask", "--box {box} --update always"),
    "Mask, largest piece, no holes": Feature("mask", "--box {box} --keep-largest --fill-holes"),
    "Mask, grown by 20": Feature("mask", "--box {box} --grow 20"),
    "Hard cutout": Feature("cutout", "--box {box} --edge hard"),
    "Cutout, feathered by 20": Feature("cutout", "--box {box} --feather 20"),
    "Cutout, cropped": Feature("cutout", "--box {box} --crop"),
    "Cutout on a canvas": Feature("cutout", "--box {box} --canvas 1000x1000"),
    "Cutout on a colour": Feature("cutout", "--box {box} --background #ffffff"),
    "Cutout on a picture": Feature("cutout", "--box {box} --background {photo}"),
    "Cutout on its blur": Feature("cutout", "--box {box} --background blur"),
}
DEFAULT = FEATURES["Box to cutout"]


def process_seconds(*arguments: object, **environment: str) -> float:
    command = [str(common.BUILD / "cutout"), *map(str, arguments), "--force", "--quiet"]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | environment)
    return time.perf_counter() - start


def library(scene: Scene, feature: Feature, device: str) -> dict[str, Any]:
    return common.run_program("bench-solve", device, *feature.arguments(scene))[0]


def segment_seconds(scene: Scene, feature: Feature, device: str) -> float:
    return process_seconds("segment", *feature.arguments(scene), "--device", device)


def batch_seconds(scene: Scene, feature: Feature, device: str) -> float:
    width, height = Image.open(scene.photo).size
    count = min(round(1e6 * BATCH_MEGAPIXELS / (width * height)), MOST_IN_A_BATCH)
    with tempfile.TemporaryDirectory() as folder:
        copies = [Path(folder, f"{i}.jpg") for i in range(count)]
        for copy in copies:
            copy.symlink_to(scene.photo)
        flags = *scene.words(feature.flags), "--write", feature.result, "--device", device
        return process_seconds("batch", *copies, "-o", Path(folder, "out"), *flags) / count


def codec_seconds(scene: Scene, threads: int) -> float:
    """Decoding the photo, and encoding its last result with libpng."""
    arguments = threads, 2 * threads, scene.photo.parent, scene.photo, scene.photo.with_suffix(".out.png")
    return float(common.run_program("bench-codec-floor", "cpu", *arguments)[0]["floor_ms"]) / 1000


def opencv_seconds(scene: Scene) -> float:
    photo = np.array(Image.open(scene.photo))
    labels = np.zeros(photo.shape[:2], np.uint8)

    def grab_cut() -> None:
        cv2.grabCut(photo, labels, scene.box, np.zeros((1, 65)), np.zeros((1, 65)), 5, cv2.GC_INIT_WITH_RECT)

    return common.seconds(grab_cut, 0)


def milliseconds(seconds_of: Callable[[Scene], float], scenes: list[Scene]) -> float:
    return 1000 * mean(map(seconds_of, scenes))


def interfaces(scenes: dict[float, list[Scene]], args: argparse.Namespace) -> None:
    """A box to a cutout, each way beside its floor."""
    calls = {scene.photo: library(scene, DEFAULT, args.device) for same in scenes.values() for scene in same}
    rows: dict[str, Callable[[Scene], float]] = {
        "Library, warm": lambda scene: calls[scene.photo]["warm"],
        "Floor: moving the pixels": lambda scene: calls[scene.photo]["floor"],
        "Library, cold": lambda scene: calls[scene.photo]["cold"],
        "`segment`": lambda scene: float(np.median([segment_seconds(scene, DEFAULT, args.device) for _ in range(3)])),
        "Floor: the codecs on one core": lambda scene: codec_seconds(scene, 1),
        "`batch`": lambda scene: batch_seconds(scene, DEFAULT, args.device),
        "Floor: the codecs on all cores": lambda scene: codec_seconds(scene, CORES),
    }
    table: list[list[object]] = [
        [name, *(milliseconds(seconds_of, same) for same in scenes.values())] for name, seconds_of in rows.items()
    ]
    peer = (milliseconds(opencv_seconds, same) if size < 1 else "" for size, same in scenes.items())
    common.print_table(["Megapixels", *map(str, scenes)], [*table, ["OpenCV call", *peer]])


def features(scenes: dict[float, list[Scene]], args: argparse.Namespace) -> None:
    def cell(feature: Feature, same: list[Scene]) -> str:
        ways: dict[str, Callable[[Scene], float]] = {
            "library": lambda scene: library(scene, feature, args.device)["warm"],
            "segment": lambda scene: segment_seconds(scene, feature, args.device),
            "batch": lambda scene: batch_seconds(scene, feature, args.device),
        }
        return " / ".join(common.cell(milliseconds(ways[way], same)) for way in args.through)

    rows = ([name, *(cell(FEATURES[name], same) for same in scenes.values())] for name in args.features)
    common.print_table([" / ".join(args.through), *map(str, scenes)], rows)


def stages(scenes: dict[float, list[Scene]], args: argparse.Namespace) -> None:
    calls = [[library(scene, DEFAULT, args.device)["stages"] for scene in same] for same in scenes.values()]
    names = dict.fromkeys(name for same in calls for call in same for name in call)
    rows = ([name, *(1000 * mean(call.get(name, 0.0) for call in same) for same in calls)] for name in names)
    common.print_table(["Stage", *map(str, scenes)], rows)


def first_run(scenes: dict[float, list[Scene]], args: argparse.Namespace) -> None:
    scene = scenes[min(scenes)][0]
    with tempfile.TemporaryDirectory() as cache:
        empty = {"XDG_CACHE_HOME": cache, "CUDA_CACHE_PATH": cache}
        seconds = process_seconds("segment", *DEFAULT.arguments(scene), "--device", args.device, **empty)
    print(f"The first run, with no kernels cached: {seconds:.1f} s")


def main() -> None:
    parts = {part.__name__: part for part in (interfaces, features, stages, first_run)}
    ways = ("library", "segment", "batch")
    parser = common.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--sizes", type=float, nargs="+", default=[0.1, 0.3, 2, 12, 48], help="in megapixels")
    parser.add_argument("--features", nargs="+", choices=FEATURES, default=FEATURES)
    parser.add_argument("--through", nargs="+", choices=ways, default=ways, help="for the features")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scenes = {size: make_scenes(args.data, size, Path(folder), args.device) for size in args.sizes}
        smallest = scenes[min(scenes)][0]
        for name in args.features if "features" in args.only else ():
            segment_seconds(smallest, FEATURES[name], args.device)  # compiles its kernels
        print(library(smallest, DEFAULT, args.device)["device"])
        for name in args.only:
            parts[name](scenes, args)


if __name__ == "__main__":
    main()
