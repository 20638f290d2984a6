"""The masks' quality and speed beside the peers; and on boxes, the probabilities, the confidence and corrections."""

import argparse
import json
import os
import tempfile
import time
from multiprocessing import get_context
from multiprocessing.synchronize import Barrier
from pathlib import Path
from statistics import mean

os.environ.update(OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")  # each core gets a process

import common
import numpy as np
from PIL import Image
from scipy.stats import spearmanr
from segment_dabs import cutout_dabs, opencv_dabs
from segment_data import Case, cases_of, error, overlap, run_batch
from segment_peers import PEERS

BOXES = ("grabcut/box", "berkeley/box", "ecssd/box")
TASKS = {
    **dict.fromkeys((*BOXES, "large/box", "ecssd/auto", "studio/auto"), ("opencv",)),
    **dict.fromkeys(("grabcut/lasso", "grabcut/rough", "berkeley/rough"), tuple(PEERS)),
    **dict.fromkeys(("grabcut/strokes", "voc/strokes"), ("opencv", "random-walker")),
}
CORES = len(os.sched_getaffinity(0))


def warm_up(peer: str, ready: Barrier) -> None:
    trimap = np.tile(np.array([0, 128, 255], np.uint8).repeat(16), (48, 1))
    PEERS[peer](np.random.default_rng(0).integers(0, 256, (48, 48, 3), np.uint8), trimap)
    ready.wait()


def solve_with(peer: str, case: Case, out: Path) -> None:
    mask = PEERS[peer](case.photo(), case.peer_trimap())
    Image.fromarray(255 * mask.astype(np.uint8)).save(out / f"{case.path.stem}.mask.png", compress_level=1)


def seconds_of(who: str, cases: list[Case], out: Path, device: str) -> float:
    """For all cases, files included. cutout's start counts; that of the peers' processes does not."""
    if who == "cutout":
        run_batch(cases[:1], out, device)
        start = time.perf_counter()
        run_batch(cases, out, device)
        return time.perf_counter() - start
    processes = get_context("spawn")
    ready = processes.Barrier(CORES + 1)
    with processes.Pool(CORES, warm_up, (who, ready)) as pool:
        ready.wait(600)
        start = time.perf_counter()
        pool.starmap(solve_with, [(who, case, out) for case in cases], 1)
        return time.perf_counter() - start


def masks(args: argparse.Namespace) -> None:
    rows = []
    for task in args.tasks:
        cases = cases_of(args.data, task, args.every)
        for who in ("cutout", *TASKS[task]):
            with tempfile.TemporaryDirectory() as scratch:
                milliseconds = 1000 * seconds_of(who, cases, Path(scratch), args.device) / len(cases)
                judged = [(case.result(Path(scratch)) > 0, case) for case in cases if case.beside("truth").exists()]
            errors = [error(mask, case.truth(), case.undecided()) for mask, case in judged]
            overlaps = [overlap(mask, case.truth()) for mask, case in judged]
            rows.append((task, who, *(mean(values) if values else "" for values in (errors, overlaps)), milliseconds))
    common.print_table(("Task", "Who", "Error", "IoU", "ms a photo"), rows)


def doubts(args: argparse.Namespace) -> None:
    rows = []
    for task in BOXES:
        cases = cases_of(args.data, task, args.every)
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch)
            run_batch(cases, out, args.device, "--write", "mask,probability", "--report", out / "report.jsonl")
            records = map(json.loads, (out / "report.jsonl").read_text().splitlines())
            confidence = {record["image"]: record["confidence"] for record in records}
            overlaps = [overlap(case.result(out) > 0, case.truth()) for case in cases]
            planes = [
                np.stack([case.result(out, "probability"), case.result(out), case.truth()])[:, case.undecided()]
                for case in cases
            ]
        soft, hard, truth = np.concatenate(planes, axis=1) / 255
        calibration = np.abs(np.bincount(np.minimum(15 * soft, 14).astype(int), soft - truth)).sum() / len(soft)
        brier = np.mean((soft - truth) ** 2) / np.mean((hard - truth) ** 2)
        ranks = spearmanr([confidence[str(case.path)] for case in cases], overlaps)[0]
        rows.append((task, float(calibration), float(brier), float(ranks)))
    common.print_table(("Task", "Calibration error", "Brier score over the mask's", "Confidence against IoU"), rows)


def dabs(args: argparse.Namespace) -> None:
    rows = []
    for task in BOXES:
        cases = cases_of(args.data, task, args.every)
        with get_context("spawn").Pool(CORES) as pool:
            peer = float(mean(pool.map(opencv_dabs, cases, 1)))
        rows.append((task, cutout_dabs(cases, args.device) / len(cases), peer))
    common.print_table(("Task", "Mean dabs, cutout", "OpenCV"), rows)


def main() -> None:
    parts = {part.__name__: part for part in (masks, doubts, dabs)}
    parser = common.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS, help="for masks")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth photo")
    args = parser.parse_args()
    for name in args.only:
        parts[name](args)


if __name__ == "__main__":
    main()
