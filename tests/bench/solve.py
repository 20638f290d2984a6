"""A box to a result through the library, `segment` and `batch`, by size; and a first run with no kernels cached."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import common
import cv2
import numpy as np
from PIL import Image

BATCH_MEGAPIXELS, MOST_IN_A_BATCH = 96, 64


@dataclass
class Scene:
    path: Path
    box: tuple[int, ...]

    def flag(self) -> str:
        return "--box=" + ",".join(map(str, self.box))


def resized(data: Path, megapixels: float, folder: Path) -> list[Scene]:
    """The photos of `large`, which no weight was fitted on, with their boxes."""
    scenes = []
    for source in sorted((data / "large/images").iterdir()):
        photo = Image.open(source)
        scale = (megapixels * 1e6 / photo.width / photo.height) ** 0.5
        left, top, right, bottom = Image.open(data / "large/box" / f"{source.stem}.png").getbbox() or (0, 0, 0, 0)
        path = folder / f"{source.stem}-{megapixels}.jpg"
        photo.resize((round(photo.width * scale), round(photo.height * scale))).save(path, quality=92)
        scenes.append(Scene(path, tuple(round(scale * v) for v in (left, top, right - left, bottom - top))))
    return scenes


def cutout(*arguments: object, **environment: str) -> None:
    command = [str(common.BUILD / "cutout"), *map(str, arguments), "--force", "--quiet"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | environment)


def milliseconds(seconds: Iterable[float]) -> float:
    return 1000 * mean(seconds)


def segment_seconds(scene: Scene, device: str) -> float:
    return common.seconds(lambda: cutout("segment", scene.path, scene.flag(), "--device", device), 0.3)


def batch_seconds(scene: Scene, megapixels: float, device: str) -> float:
    count = min(round(BATCH_MEGAPIXELS / megapixels), MOST_IN_A_BATCH)
    with tempfile.TemporaryDirectory() as folder:
        copies = [Path(folder, f"{i}.jpg") for i in range(count)]
        for copy in copies:
            copy.symlink_to(scene.path)
        start = time.perf_counter()
        cutout("batch", *copies, "-o", Path(folder, "out"), scene.flag(), "--device", device)
        return (time.perf_counter() - start) / count


def opencv_seconds(scene: Scene) -> float:
    photo = np.array(Image.open(scene.path))
    labels = np.zeros(photo.shape[:2], np.uint8)

    def grab_cut() -> None:
        cv2.grabCut(photo, labels, scene.box, np.zeros((1, 65)), np.zeros((1, 65)), 5, cv2.GC_INIT_WITH_RECT)

    return common.seconds(grab_cut, 0)


def first_run_seconds(scene: Scene, device: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        cutout("segment", scene.path, scene.flag(), "--device", device, XDG_CACHE_HOME=cache, CUDA_CACHE_PATH=cache)
        return time.perf_counter() - start


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--sizes", type=float, nargs="+", default=[0.1, 0.3, 2, 12, 48], help="in megapixels")
    parser.add_argument("--kernels", action="store_true", help="time the library alone, kernel by kernel")
    args = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for size in args.sizes:
            scenes = resized(args.data, size, Path(folder))
            extra = ["--kernels"] * args.kernels
            calls = [common.run_program("bench-solve", args.device, s.path, *s.box, *extra) for s in scenes]
            stages = {
                name: milliseconds(call[1]["stages"].get(name, 0) for call in calls) for name in calls[0][1]["stages"]
            }
            print(f"{calls[0][0]['device']}, {size} MP:", ", ".join(f"{name} {ms:.2f}" for name, ms in stages.items()))
            if args.kernels:
                continue
            library = [milliseconds(call[output]["seconds"] for call in calls) for output in (0, 1)]
            process = milliseconds(segment_seconds(scene, args.device) for scene in scenes)
            batch = milliseconds(batch_seconds(scene, size, args.device) for scene in scenes)
            peer = milliseconds(map(opencv_seconds, scenes)) if size <= 0.3 else ""
            rows.append((size, *library, process, batch, peer))
        if rows:
            common.print_table(
                ("Megapixels", "Library, mask", "Library, alpha", "`segment`", "`batch`", "OpenCV call"), rows
            )
            print(
                f"First run, 0.3 MP: {first_run_seconds(resized(args.data, 0.3, Path(folder))[0], args.device):.1f} s"
            )


if __name__ == "__main__":
    main()
