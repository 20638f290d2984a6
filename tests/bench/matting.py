"""Measures alpha, foreground colours and a whole large cutout, beside PyMatting and OpenCV."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from multiprocessing import get_context
from pathlib import Path
from typing import Any

os.environ.update(OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import common
import cv2
import numpy as np
import pymatting
from PIL import Image

CORES = len(os.sched_getaffinity(0))
Peer = Callable[[Any, Any], Any]


def read(path: Path, mode: str) -> Any:
    return np.array(Image.open(path).convert(mode))


def closed_form(rgb: Any, trimap: Any) -> Any:
    return pymatting.estimate_alpha_cf(rgb / 255, trimap / 255)


def knn(rgb: Any, trimap: Any) -> Any:
    return pymatting.estimate_alpha_knn(rgb / 255, trimap / 255)


def grabcut_then_closed_form(rgb: Any, box: Any) -> Any:
    """Five iterations, then matting within 10 pixels of the mask's edge."""
    labels = np.where(box == 0, cv2.GC_BGD, cv2.GC_PR_FGD).astype(np.uint8)
    if box.all():  # grabCut aborts without background
        labels[[0, -1]] = labels[:, [0, -1]] = cv2.GC_BGD
    cv2.setRNGSeed(1)
    cv2.grabCut(rgb, labels, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 5, cv2.GC_INIT_WITH_MASK)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (21, 21))
    return closed_form(rgb, 127.5 * (cv2.erode(labels & 1, disc) + cv2.dilate(labels & 1, disc)))


def warm_up(peer: Peer, ready: Any) -> None:
    rgb = np.random.default_rng(0).integers(0, 100, (64, 64, 3), np.uint8)
    rgb[:, 32:] += 150
    peer(rgb, np.tile(np.repeat(np.array([0, 128, 128, 255], np.uint8), 16), (64, 1)))
    ready.wait()


def peer_job(peer: Peer, photo: Path, hints: Path, out: Path) -> None:
    alpha = np.clip(peer(read(photo, "RGB"), read(hints / f"{photo.stem}.png", "L")), 0, 1)
    Image.fromarray(np.rint(255 * alpha).astype(np.uint8)).save(out / f"{photo.stem}.alpha.png", compress_level=1)


def run_peer(peer: Peer, photos: list[Path], hints: Path, out: Path) -> float:
    """Seconds for the folder, with a warm process on each core."""
    spawn = get_context("spawn")
    ready = spawn.Barrier(CORES + 1)
    with spawn.Pool(CORES, warm_up, (peer, ready)) as pool:
        ready.wait(600)
        start = time.perf_counter()
        pool.starmap(peer_job, [(peer, photo, hints, out) for photo in photos], chunksize=1)
        return time.perf_counter() - start


def run_cutout(*arguments: object) -> None:
    subprocess.run([str(common.BUILD / "cutout"), *map(str, arguments), "--force", "--quiet"], check=True)


def compare_alpha(folder: Path, hints: Path, edge: str, peers: list[Peer], device: str) -> None:
    """The errors count the undecided pixels for a full edge, and else all."""
    photos = sorted((folder / "images").iterdir())

    def row(name: str, out: Path, seconds: float) -> list[object]:
        errors = []
        for stem in (photo.stem for photo in photos):
            miss = read(out / f"{stem}.alpha.png", "L") / 255 - read(folder / "truth" / f"{stem}.png", "L") / 255
            miss = miss[read(hints / f"{stem}.png", "L") == 128] if edge == "full" else miss
            errors.append((np.abs(miss).sum() / 1000, 1000 * (miss**2).mean()))
        return [name, *map(float, np.mean(errors, 0)), 1000 * seconds / len(photos)]

    def rows(out: Path) -> Iterator[list[object]]:
        flags = "-o", out, "--trimaps", hints, "--write", "alpha", "--edge", edge, "--device", device
        yield row("cutout", out, common.seconds(lambda: run_cutout("batch", *photos, *flags)))
        for peer in peers:
            yield row(peer.__name__, out, run_peer(peer, photos, hints, out))

    with tempfile.TemporaryDirectory() as out:
        common.print_table(["Method", "SAD / 1000", "MSE x 1000", "ms a photo"], rows(Path(out)))


def composites(data: Path) -> Iterator[tuple[str, Any, Any, Any]]:
    """Each true matte, mirrored, between two unrelated photos: its name, alpha, foreground and composite."""
    others = sorted((data / "grabcut/images").iterdir())
    random = np.random.default_rng(7)
    for path in sorted((data / "matting/truth").iterdir()):
        alpha = np.ascontiguousarray(read(path, "L")[:, ::-1])
        chosen = random.choice(len(others), 2, replace=False)
        fore, back = (cv2.resize(read(others[i], "RGB"), alpha.shape[::-1]) for i in chosen)
        share = alpha[..., None] / 255
        yield path.stem, alpha, fore, np.rint(share * fore + (1 - share) * back).astype(np.uint8)


def estimate_colours(rgb: Any, alpha: Any, scratch: Path, device: str) -> tuple[Any, float]:
    """cutout's estimate, from 0 to 1, and its seconds."""
    files = [scratch / name for name in ("rgb", "alpha", "out")]
    rgb.tofile(files[0])
    alpha.tofile(files[1])
    seconds = common.run_program("bench-matting", device, *alpha.shape[::-1], *files)[0]["seconds"]
    return np.fromfile(files[2], np.uint8).reshape(*alpha.shape, 4)[..., :3] / 255, seconds


def measure_trimaps(data: Path, _scratch: Path, device: str) -> None:
    compare_alpha(data / "matting", data / "matting/matte", "full", [closed_form, knn], device)


def measure_composites(data: Path, scratch: Path, device: str) -> None:
    """Composites as JPEGs, with trimaps 6 pixels wider than the mixed pixels."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))
    for folder in ("images", "truth", "matte"):
        (scratch / folder).mkdir()
    for name, alpha, _, rgb in composites(data):
        sure_fore, sure_back = (cv2.erode(sure.astype(np.uint8), disc) for sure in (alpha > 250, alpha < 5))
        Image.fromarray(rgb).save(scratch / f"images/{name}.jpg", quality=95)
        Image.fromarray(alpha).save(scratch / f"truth/{name}.png")
        Image.fromarray(128 + 127 * sure_fore - 128 * sure_back).save(scratch / f"matte/{name}.png")
    compare_alpha(scratch, scratch / "matte", "full", [closed_form, knn], device)


def measure_boxes(data: Path, scratch: Path, device: str) -> None:
    """Each side of a box is 5% of its size away from the pixels whose alpha is over 0.1."""
    for path in (data / "matting/truth").iterdir():
        truth = read(path, "L")
        box = np.zeros_like(truth)
        spans = ((along.min(), along.max(), np.ptp(along) // 20) for along in np.nonzero(truth > 25))
        box[tuple(slice(max(low - slack, 0), high + slack + 1) for low, high, slack in spans)] = 128
        Image.fromarray(box).save(scratch / path.name)
    compare_alpha(data / "matting", scratch, "auto", [grabcut_then_closed_form], device)


def compare_colours(alpha: Any, fore: Any, rgb: Any, scratch: Path, device: str) -> list[list[float]]:
    """The errors, weighted by alpha over the mixed pixels, and the time: cutout's, then PyMatting's."""
    mixed, share, colours = (alpha > 0) & (alpha < 255), alpha / 255, rgb / 255

    def row(estimate: Any, seconds: float) -> list[float]:
        miss, weight = (estimate - fore / 255)[mixed], share[mixed, None]
        return [(weight * np.abs(miss)).sum() / 1000, 1000 * (weight * miss**2).mean(), 1000 * seconds]

    def peer() -> Any:
        return pymatting.estimate_foreground_ml(colours, share)

    return [row(*estimate_colours(rgb, alpha, scratch, device)), row(peer(), common.seconds(peer, 0))]


def measure_colours(data: Path, scratch: Path, device: str) -> None:
    means = np.mean([compare_colours(*made[1:], scratch, device) for made in composites(data)], 0)
    rows = ([name, *map(float, mean)] for name, mean in zip(["cutout", "multi-level"], means, strict=True))
    common.print_table(["Method", "SAD / 1000", "MSE x 1000", "ms a photo"], rows)


def peak_megabytes(*command: object) -> float:
    """Through GNU time, since a child of this process would start with its size."""
    result = subprocess.run(["time", "-f", "%M", *map(str, command)], check=True, capture_output=True, text=True)
    return int(result.stderr.split()[-1]) / 1024


def whole_run(photo: Path, box: Path, scratch: Path, device: str) -> list[object]:
    out = scratch / "cutout.png"
    arguments = "segment", photo, "--trimap", box, "-o", out, "--device", device
    ms = 1000 * common.seconds(lambda: run_cutout(*arguments))
    floor = common.run_program("bench-codec-floor", device, 1, 3, scratch, photo, out)[0]["floor_ms"]
    return [photo.stem, ms, floor, ms / floor, peak_megabytes(common.BUILD / "cutout", *arguments, "--force")]


def large_photos(data: Path) -> list[tuple[Path, Path]]:
    return [(photo, data / f"large/box/{photo.stem}.png") for photo in sorted((data / "large/images").iterdir())]


def measure_large(data: Path, scratch: Path, device: str) -> None:
    rows = (whole_run(photo, box, scratch, device) for photo, box in large_photos(data))
    common.print_table(["Photo", "JPEG to PNG, ms", "Codecs alone, ms", "Ratio", "Peak MB"], rows)


PARTS = {
    "trimaps": measure_trimaps,
    "composites": measure_composites,
    "boxes": measure_boxes,
    "colours": measure_colours,
    "large": measure_large,
}


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="run only this part; may be repeated")
    arguments = parser.parse_args()
    for part in arguments.part or PARTS:
        print(f"### {part}")
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](arguments.data, Path(scratch), arguments.device)


if __name__ == "__main__":
    main()
