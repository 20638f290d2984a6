"""The ordered-logistic value and gradients beside Stan Math and NumPyro, and the time of posterior fits."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import common
import numpy as np

Result = dict[str, Any]


def time_numpyro(rows: int, device: str) -> Result:
    """Compiled, with its arrays on the device. The data is that of ordinal.c."""
    os.environ.setdefault("JAX_PLATFORMS", "cpu" if device == "cpu" else "")
    import jax
    import numpyro.distributions

    jax.config.update("jax_enable_x64", True)
    index = np.arange(rows)
    arrays = 8 * (index * 0.7548776662466927 % 1) - 4, np.linspace(-2.5, 2.5, 6), (index * index % 1000003) % 7
    inputs = jax.device_put((*arrays[:2], arrays[2].astype(np.int32)))

    def log_probability(location: Any, cuts: Any, y: Any) -> Any:
        return numpyro.distributions.OrderedLogistic(location, cuts).log_prob(y).sum()

    work = jax.jit(jax.value_and_grad(log_probability, (0, 1)))
    seconds = common.seconds(lambda: jax.block_until_ready(work(*inputs)), 0.3)
    name = f"NumPyro, {jax.devices()[0].device_kind}"
    return {"name": name, "rows": rows, "seconds": seconds, "value": float(work(*inputs)[0])}


def time_stan() -> list[Result]:
    """Empty unless ordinal.setup has built the peer. Its OpenCL form takes the first device."""
    program = Path(os.environ.get("CUTOUT_PEERS", ""), "stan-peer").absolute()
    if not program.exists():
        return []
    output = subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def compare(ours: list[Result], peers: list[Result]) -> None:
    base = {result["rows"]: result for result in ours if result["name"] == "device"}
    for result in ours:
        result["name"] = f"cutout, arrays on the {result['name']}"
    rows = []
    for result in sorted(ours + peers, key=lambda result: result["rows"]):
        own = base[result["rows"]]
        if not np.isclose(result["value"], own["value"], rtol=1e-9):
            raise SystemExit(f"{result['name']} gives {result['value']}, but cutout {own['value']}")
        rows.append((result["rows"], result["name"], 1000 * result["seconds"], result["seconds"] / own["seconds"]))
    common.print_table(("Rows", "Routine", "ms", "Times cutout's"), rows)


def main() -> None:
    device = common.parser(__doc__).parse_args().device
    ours = common.run_program("bench-ordinal", device)
    print(f"Device: {ours[0]['device']}\n")
    peers = time_stan() if device == "cpu" else []
    peers += [time_numpyro(result["rows"], device) for result in ours if result["name"] == "device"]
    fits = [(fit["rows"], fit["seconds"], f"{fit['rhat']:.3f}", fit["ess"]) for fit in ours if fit["name"] == "fit"]
    compare([result for result in ours if result["name"] != "fit"], peers)
    print()
    common.print_table(("Rows of a fit", "Seconds", "Largest R-hat", "Least ESS"), fits)


if __name__ == "__main__":
    main()
