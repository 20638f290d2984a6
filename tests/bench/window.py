"""What a user of the window waits for, cold and warm, by size and beside its floor. It needs no display and no SDL."""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any

import common
from solve_scenes import Scene, make_scenes

WITH_TARGETS = "Stroke to preview", "Stroke to preview, interrupting the last", "Solving a stroke's preview"
Times = dict[tuple[str, str], list[float]]  # milliseconds, by step and kind


def run(args: argparse.Namespace, *arguments: object) -> list[dict[str, Any]]:
    return common.run_program("bench-window", args.device, *arguments, "--quiet")


def cold(scene: Scene, args: argparse.Namespace) -> list[dict[str, Any]]:
    return [
        line for _ in range(args.rounds) for part in ("cold", "cold-floor") for line in run(args, part, scene.photo)
    ]


def warm(scene: Scene, args: argparse.Namespace) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        for index in range(args.rounds + 2):
            Path(folder, f"{index}.jpg").symlink_to(scene.photo)
        return run(args, "warm", folder, *scene.words("--box {box}"))


def first_run(scene: Scene, part: str, args: argparse.Namespace) -> list[float]:
    """Leaves the environment without a cache, so it comes last."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(XDG_CACHE_HOME=cache, CUDA_CACHE_PATH=cache)
        return [line["seconds"] for line in run(args, part, scene.photo)]


def measure(scenes: list[Scene], args: argparse.Namespace) -> tuple[str, Times]:
    """The device's name, and the times of all the photos together. The warm part fills the cache for the cold one."""
    warm_lines = [line for scene in scenes for line in warm(scene, args)]
    times: Times = defaultdict(list)
    for line in [line for scene in scenes for line in cold(scene, args)] + warm_lines:
        if "step" in line:
            times[line["step"], line["kind"]].append(1000 * line["seconds"])
    return warm_lines[0]["device"], times


def beside_floor(times: Times, step: str) -> str:
    return " / ".join(common.cell(median(times[step, kind])) for kind in ("window", "floor") if (step, kind) in times)


def print_tables(sizes: dict[float, Times]) -> None:
    def steps(wanted: str) -> list[str]:
        return list(dict.fromkeys(step for times in sizes.values() for step, kind in times if kind == wanted))

    def print_table(title: str, rows: Iterable[str], cell: Callable[[Times, str], object]) -> None:
        print()
        header = [title, *map(common.cell, sizes)]
        common.print_table(header, ([step, *(cell(times, step) for times in sizes.values())] for step in rows))

    print_table("Window / floor", steps("window"), beside_floor)
    print_table("Slowest", WITH_TARGETS, lambda times, step: max(times[step, "window"]))
    print_table("A stroke's preview, by stage", steps("stage"), lambda times, step: median(times[step, "stage"]))


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--sizes", type=float, nargs="+", default=[0.1, 2, 12, 48], help="in megapixels")
    parser.add_argument("--rounds", type=int, default=3, help="for each step and photo")
    parser.add_argument("--cached-only", action="store_true", help="leave out the run with no kernels cached")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scenes = {size: make_scenes(args.data, size, Path(folder), args.device) for size in args.sizes}
        measured = {size: measure(same, args) for size, same in scenes.items()}
        print(f"{measured[args.sizes[0]][0]}; milliseconds, by megapixels")
        print_tables({size: times for size, (_, times) in measured.items()})
        if not args.cached_only:
            smallest = scenes[min(scenes)][0]
            (photo, cut), (_, floor) = (first_run(smallest, part, args) for part in ("cold", "cold-floor"))
            print(f"\nWith no kernels cached: start to photo {photo:.2f} s, to automatic cut {cut:.1f} / {floor:.1f} s")


if __name__ == "__main__":
    main()
