"""What the benchmark drivers share: their arguments, timing, and tables."""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CUTOUT_BUILD", ROOT / "build"))


def parser(description: str | None) -> argparse.ArgumentParser:
    """The arguments of every driver; add your own before parsing."""
    result = argparse.ArgumentParser(description=description)
    result.add_argument("data", type=Path, help="the folder of benchmark photos")
    result.add_argument(
        "--device", default=os.environ.get("CUTOUT_BENCH_DEVICE", "cpu"), help="cpu (default), gpu or a number"
    )
    return result


def run_program(name: str, device: str, *arguments: object) -> list[dict[str, Any]]:
    """Runs a program of the build folder on a device, and parses the JSON Lines that it prints."""
    command = [str(BUILD / name), *map(str, arguments)]
    environment = {**os.environ, "CUTOUT_BENCH_DEVICE": device}
    output = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def seconds(work: Callable[[], object], budget: float = 1.0) -> float:
    """The median time of `work`, after one call to warm up: at least three runs, and about `budget` seconds."""
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def cell(value: object) -> str:
    """Floats get three significant digits."""
    return f"{float(f'{value:.3g}'):g}" if isinstance(value, float) else str(value)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is measured."""
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(cell, row)) + " |", flush=True)
