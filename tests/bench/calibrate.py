"""Whether five corrected photos of a shoot improve the rest of it: `studio`, with three views held out in turn."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

import common

CORRECTED = 5
MEASURES = ("iou", "error", "boundary")


def cutout(*arguments: object) -> str:
    command = [str(common.BUILD / "cutout"), *map(str, arguments), "--quiet"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def score(photos: list[Path], truth: Path, out: Path, *options: object) -> list[float]:
    cutout("batch", *photos, "-o", out, "--write", "mask", *options)
    mean = json.loads(cutout("eval", out, "--truth", truth, "--json").splitlines()[-1])
    return [mean[measure] for measure in MEASURES]


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--prior-sd", help="passed to calibrate")
    args = parser.parse_args()
    photos, truth = sorted((args.data / "studio/images").iterdir()), args.data / "studio/truth"
    device = ("--device", args.device)
    strength = ("--prior-sd", args.prior_sd) if args.prior_sd else ()
    labels, scores = [], []
    for first in range(0, len(photos), 2):
        turned = photos[first:] + photos[:first]
        corrected, rest = turned[:CORRECTED], turned[CORRECTED:]
        with tempfile.TemporaryDirectory() as folder:
            profile = Path(folder, "shoot.json")
            cutout("calibrate", *corrected, "--truth", truth, "-o", profile, *device, *strength)
            before = score(rest, truth, Path(folder, "before"), *device)
            after = score(rest, truth, Path(folder, "after"), *device, "--profile", profile)
        labels.append(", ".join(str(photos.index(photo) + 1) for photo in rest))
        scores.append([value for pair in zip(before, after, strict=True) for value in pair])
    labels.append("mean")
    scores.append([statistics.mean(column) for column in zip(*scores, strict=True)])
    header = ("Views held out", "IoU", "calibrated", "Error", "calibrated", "Boundary F", "calibrated")
    rows = [(label, *(f"{value:.2f}" for value in row)) for label, row in zip(labels, scores, strict=True)]
    common.print_table(header, rows)


if __name__ == "__main__":
    main()
