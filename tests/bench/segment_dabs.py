"""A simulated user, who starts with a box and then dabs the deepest point of the largest error."""

import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from scipy import ndimage
from segment_data import Case, grey, overlap, run_batch
from segment_peers import Array, grab_cut, grab_cut_start

GOAL, MOST_DABS, RADIUS = 90, 20, 5


def dab(mask: Array, truth: Array, canvas: Array, paints: tuple[int, int]) -> None:
    """Paints one correction into `canvas`, with the first paint for background and the second for foreground."""
    errors = []
    for paint, wrong in zip(paints, (mask & (truth == 0), ~mask & (truth == 255)), strict=True):
        pieces, count = ndimage.label(wrong, np.ones((3, 3)))
        if count:
            errors.append((pieces == 1 + np.bincount(pieces.ravel())[1:].argmax(), paint))
    piece, paint = max(errors, key=lambda candidate: np.count_nonzero(candidate[0]))
    depth = ndimage.distance_transform_edt(np.pad(piece, 1))[1:-1, 1:-1]
    y, x = np.unravel_index(depth.argmax(), depth.shape)
    cv2.circle(canvas, (int(x), int(y)), RADIUS, (paint,), cv2.FILLED)


def opencv_dabs(case: Case) -> int:
    """grabCut goes on from its last labels, as in an interactive program."""
    photo, truth, state = case.photo(), case.truth(), grab_cut_start(case.peer_trimap())
    for dabs in range(MOST_DABS):
        mask = grab_cut(photo, state)
        if overlap(mask, truth) >= GOAL:
            return dabs
        dab(mask, truth, state, (cv2.GC_BGD, cv2.GC_FGD))
    return MOST_DABS


def cutout_dabs(cases: list[Case], device: str) -> int:
    """The total for the cases of one task."""
    total = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "trimaps"), Path(scratch, "out")
        folder.mkdir()
        for case in cases:
            shutil.copyfile(case.beside(case.hint), folder / f"{case.path.stem}.png")
        for _ in range(MOST_DABS):
            if not cases:
                break
            run_batch(cases, out, device, trimaps=folder)
            cases = [case for case in cases if overlap(case.result(out) > 0, case.truth()) < GOAL]
            total += len(cases)
            for case in cases:
                trimap = grey(folder / f"{case.path.stem}.png")
                dab(case.result(out) > 0, case.truth(), trimap, (0, 255))
                Image.fromarray(trimap).save(folder / f"{case.path.stem}.png")
    return total
