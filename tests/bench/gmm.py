"""EM and scoring beside scikit-learn, on the colours of the sample photo, with 8 full-covariance components."""

import tempfile
import warnings
from typing import Any

import common
import numpy as np
from PIL import Image
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture


def fitted(rows: Any) -> Any:
    return GaussianMixture(8, reg_covar=4, random_state=0).fit(rows[:: len(rows) // 4096])


def peer_step(colours: Any) -> float:
    """The body of the loop in fit(), in the faster of float32 and float64."""

    def step_seconds(rows: Any) -> float:
        model = fitted(rows)
        return common.seconds(lambda: model._m_step(rows, model._e_step(rows)[1]), 0.1)

    return min(step_seconds(colours.astype(np.float32)), step_seconds(colours.astype(np.float64)))


def peer_scores(colours: Any) -> float:
    """Every colour under two mixtures."""
    rows = colours.astype(np.float32)
    model = fitted(rows)
    return 2 * common.seconds(lambda: model.score_samples(rows), 0.1)


def main() -> None:
    arguments = common.parser(__doc__).parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    pixels = np.asarray(Image.open(common.ROOT / "assets/sample.png").convert("RGBA").resize((1024, 1024)))
    with tempfile.NamedTemporaryFile() as file:
        pixels.tofile(file.name)
        results = common.run_program("bench-gmm", arguments.device, file.name)
    colours = pixels.reshape(-1, 4)[:, :3]
    peers = {
        "EM step, 2^12 colours": peer_step(colours[: 1 << 12]),
        "EM step, 2^20 colours": peer_step(colours),
        "score a buffer, 8 RGB": peer_scores(colours),
    }
    print(f"Device: {results[0]['device']}\n")
    rows = []
    for result in results:
        ours, peer = result["seconds"], peers.get(result["name"])
        rows.append([result["name"], 1e3 * ours, 1e3 * peer if peer else "", peer / ours if peer else ""])
    common.print_table(["Work", "cutout, ms", "scikit-learn on the CPU, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
