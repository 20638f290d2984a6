"""Random fills: Philox beside Reikna, or beside cuRAND on an NVIDIA device, and MT19937 beside Boost.Compute."""

import os
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple

import common

PEERS = Path(os.environ.get("CUTOUT_PEERS", common.BUILD / "peers/rng"))
SMALL = 1 << 14

Row = list[object]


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


def row(fill: Fill, ours: float, peer_name: str, peer: float) -> Row:
    size = f"2^{fill.values.bit_length() - 1}"
    return [*fill[:2], size, fill.values / ours / 1e9, peer_name, fill.values / peer / 1e9, peer / ours]


def beside_reikna(device: str, device_name: str) -> list[Row]:
    fills = [
        Fill(generator, sampler, size)
        for generator in ("philox4x64", "philox4x32")
        for sampler in ("uniform", "normal")
        for size in (SMALL, 1 << 24)
    ]
    others = ("uniform double", "normal double", "integer", "gamma", "von Mises")
    fills += [Fill("philox4x64", sampler, 1 << 20) for sampler in others]
    rows = []
    for fill in fills:
        peer = min(reikna_seconds(device_name, fill, generators) for generators in fill.layouts())
        rows.append(row(fill, own_seconds(device, fill, fill.layouts()), "Reikna", peer))
    return rows


def beside_curand(device: str, _device_name: str) -> list[Row]:
    """One stream, as cuRAND's is. It has only Philox4x32."""
    fills = [Fill("philox4x32", "words", size) for size in (SMALL, 1 << 22, 1 << 28, 1 << 30)]
    fills += [Fill("philox4x32", sampler, 1 << 28) for sampler in ("uniform", "normal")]
    fills.append(Fill("philox4x64", "words", 1 << 28))
    return [
        row(fill, own_seconds(device, fill, [1]), "cuRAND", program_seconds("rng-curand", fill.sampler, fill.values))
        for fill in fills
    ]


def beside_boost(device: str, device_name: str) -> list[Row]:
    fills = [Fill("mt19937", "words", size) for size in (SMALL, 1 << 20, 1 << 24)]
    return [
        row(
            fill,
            own_seconds(device, fill, [1]),
            "Boost.Compute",
            program_seconds("rng-boost", device_name, fill.values),
        )
        for fill in fills
    ]


COMPARISONS = {"Reikna": beside_reikna, "cuRAND": beside_curand, "Boost.Compute": beside_boost}


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--peers", nargs="+", choices=COMPARISONS, help="default: those that suit the device")
    arguments = parser.parse_args()
    floor = common.run_program("bench-rng", arguments.device)[0]
    device_name = floor["device"]
    has_curand = "NVIDIA" in device_name and (PEERS / "rng-curand").exists()
    peers = arguments.peers or ["cuRAND" if has_curand else "Reikna", "Boost.Compute"]
    print(f"Device: {device_name}; an empty kernel and its wait take {1e6 * floor['seconds']:.1f} us\n")
    common.print_table(
        ["Generator", "Sampler", "Values", "cutout, G/s", "Peer", "Peer, G/s", "Ratio"],
        [line for peer in peers for line in COMPARISONS[peer](arguments.device, device_name)],
    )


if __name__ == "__main__":
    main()
