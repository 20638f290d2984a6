"""Random fills: Philox beside Reikna, or beside cuRAND on an NVIDIA device, and MT19937 beside Boost.Compute."""

import os
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple

import common

PEERS = Path(os.environ.get("CUTOUT_PEERS", common.BUILD / "peers/rng"))
SMALL = 1 << 14


class Fill(NamedTuple):
    generator: str
    sampler: str
    values: int

    def layouts(self) -> list[int]:
        """Numbers of generators; cutout and Reikna each get their fastest."""
        return sorted({256, self.values // 256, self.values // 16})


def own_seconds(device: str, fill: Fill, layouts: list[int]) -> float:
    arguments = [":".join(map(str, (*fill, generators))) for generators in layouts]
    return min(float(result["seconds"]) for result in common.run_program("bench-rng", device, *arguments))


def program_seconds(name: str, *arguments: object) -> float:
    """The median of the times that a compiled peer prints, after the first."""
    output = subprocess.run([PEERS / name, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout
    return statistics.median(map(float, output.split()[1:]))


def reikna_seconds(device_name: str, fill: Fill, generators: int) -> float:
    import numpy as np
    from reikna import cluda
    from reikna.cbrng import CBRNG, bijections, samplers
    from reikna.core import Type

    api = cluda.ocl_api()
    devices = (device for platform in api.get_platforms() for device in platform.get_devices())
    thread = api.Thread(next(device for device in devices if device.name.strip() == device_name))
    bijection = bijections.philox(int(fill.generator[-2:]), 4)
    real = np.float64 if fill.sampler.endswith("double") else np.float32
    sampler = {
        "integer": lambda: samplers.uniform_integer(bijection, np.int32, 0, 1000),
        "uniform": lambda: samplers.uniform_float(bijection, real),
        "normal": lambda: samplers.normal_bm(bijection, real),
        "gamma": lambda: samplers.gamma(bijection, real, shape=2),
        "von Mises": lambda: samplers.vonmises(bijection, real, kappa=2),
    }[fill.sampler.removesuffix(" double")]()
    out = thread.array((fill.values // generators, generators), sampler.dtype)
    computation = CBRNG(Type.from_value(out), 1, sampler, seed=1)
    counters, compiled = thread.to_device(computation.create_counters()), computation.compile(thread)
    return common.seconds(lambda: (compiled(counters, out), thread.synchronize()), 0.05)


def row(fill: Fill, ours: float, peer_name: str, peer: float) -> list[object]:
    size = f"2^{fill.values.bit_length() - 1}"
    return [*fill[:2], size, fill.values / ours / 1e9, peer_name, fill.values / peer / 1e9, peer / ours]


def beside_reikna(device: str, device_name: str, fill: Fill) -> list[object]:
    peer = min(reikna_seconds(device_name, fill, generators) for generators in fill.layouts())
    return row(fill, own_seconds(device, fill, fill.layouts()), "Reikna", peer)


def beside_curand(device: str, fill: Fill) -> list[object]:
    """One stream, as cuRAND's is. It has only Philox4x32."""
    return row(fill, own_seconds(device, fill, [1]), "cuRAND", program_seconds("rng-curand", fill.sampler, fill.values))


def beside_boost(device: str, device_name: str, fill: Fill) -> list[object]:
    peer = program_seconds("rng-boost", device_name, fill.values)
    return row(fill, own_seconds(device, fill, [1]), "Boost.Compute", peer)


def main() -> None:
    device = common.parser(__doc__).parse_args().device
    floor = common.run_program("bench-rng", device, "mt19937:words:1:1")[0]
    device_name = floor["device"]
    if "NVIDIA" in device_name and (PEERS / "rng-curand").exists():
        fills = [Fill("philox4x32", "words", size) for size in (SMALL, 1 << 22, 1 << 28, 1 << 30)]
        fills += [Fill("philox4x32", sampler, 1 << 28) for sampler in ("uniform", "normal")]
        rows = [beside_curand(device, fill) for fill in (*fills, Fill("philox4x64", "words", 1 << 28))]
    else:
        fills = [
            Fill(generator, sampler, size)
            for generator in ("philox4x64", "philox4x32")
            for sampler in ("uniform", "normal")
            for size in (SMALL, 1 << 24)
        ]
        others = ("uniform double", "normal double", "integer", "gamma", "von Mises")
        fills += [Fill("philox4x64", sampler, 1 << 20) for sampler in others]
        rows = [beside_reikna(device, device_name, fill) for fill in fills]
    rows += [beside_boost(device, device_name, Fill("mt19937", "words", size)) for size in (SMALL, 1 << 20, 1 << 24)]
    print(f"Device: {device_name}; a fill of one word takes {1e6 * floor['seconds']:.1f} us\n")
    common.print_table(["Generator", "Sampler", "Values", "cutout, G/s", "Peer", "Peer, G/s", "Ratio"], rows)


if __name__ == "__main__":
    main()
