"""Refits the built-in profile, assets/profile.json, on the benchmark photos.

The boundary and search weights are fitted here, `cutout calibrate` then samples every round's weights and thresholds,
and the confidence weights are fitted last, on the finished model's results.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from examples import TASKS, for_fitting, load_kind
from fitting import PROFILE, Fitter, parser

from engine import KINDS

PRIOR_SD = 0.15


def calibrate(program: Path, data: Path) -> None:
    lines = []
    for group, hint in (task.split("/") for tasks in TASKS.values() for task in tasks):
        trimaps = {} if hint == "auto" else {"trimaps": f"{group}/{hint}"}
        lines.append(json.dumps({"images": f"{group}/images", "truth": f"{group}/truth"} | trimaps))
    with tempfile.TemporaryDirectory() as folder:
        sets, fitted = Path(folder, "sets.jsonl"), Path(folder, "profile.json")
        sets.write_text("\n".join(lines))
        options = ["--sets", sets, "--profile", PROFILE, "--weak-prior", "--prior-sd", PRIOR_SD, "--rows", 500000]
        subprocess.run([str(word) for word in (program, "calibrate", *options, "-o", fitted)], cwd=data, check=True)
        PROFILE.write_text(fitted.read_text())


def main() -> None:
    args = parser(__doc__).parse_args()
    fitter = Fitter(args.build)
    examples = {kind: for_fitting(load_kind(args.data, kind)) for kind in KINDS}
    for kind in KINDS:
        fitter.fit_boundary(kind, examples[kind])
        fitter.fit_rounds(kind, examples[kind])
    fitter.save(PROFILE)
    calibrate(args.build.resolve() / "cutout", args.data)
    fitter.load(PROFILE)
    for kind in KINDS:
        fitter.fit_confidence(kind, examples[kind])
    fitter.save(PROFILE)


if __name__ == "__main__":
    main()
