"""Checks the program's readers and writers against other people's, and times each beside Pillow's."""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import time
import timeit
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import common
import numpy as np
import png
import tifffile
from PIL import ExifTags, Image, ImageOps
from pycocotools import mask as coco


def convert(source: Path, *targets: Path) -> bool:
    return subprocess.run([common.BUILD / "bench-formats", source, *targets], stderr=subprocess.DEVNULL).returncode == 0


def read_with_pypng(path: Path) -> Any:
    """RGBA of 8 or 16 bits, by a decoder that is written in Python."""
    width, height, rows, about = png.Reader(bytes=path.read_bytes()).read()
    samples = np.array(list(rows), np.int64).reshape(height, width, -1)
    if about.get("palette") and about["planes"] == 1:
        return np.array([(*colour, 255)[:4] for colour in about["palette"]])[samples[..., 0]]
    stored_top, top = 2 ** about["bitdepth"] - 1, 65535 if about["bitdepth"] == 16 else 255
    if not about["alpha"]:
        opaque = (samples != about.get("transparent", -1)).any(axis=2)
        samples = np.dstack([samples, stored_top * opaque])
    return samples[..., [0, 0, 0, 1] if about["greyscale"] else [0, 1, 2, 3]] * top // stored_top


def read_with_pillow(path: Path) -> Any:
    return np.array(ImageOps.exif_transpose(Image.open(path)).convert("RGBA"), np.int64)


def check_pngsuite(data: Path, scratch: Path) -> Iterator[tuple[Path, bool]]:
    """The files whose names start with x are damaged, and must be refused."""
    outputs = scratch / "a.png", scratch / "a.tif"
    for path in sorted((data / "formats/pngsuite").glob("*.png")):
        converted, damaged = convert(path, *outputs), path.name.startswith("x")
        if damaged or not converted:
            yield path, damaged and not converted
        else:
            results = read_with_pypng(outputs[0]), tifffile.imread(outputs[1])
            yield path, all(np.array_equal(result, read_with_pypng(path)) for result in results)


def check_orientations(data: Path, scratch: Path) -> Iterator[tuple[Path, bool]]:
    output = scratch / "a.webp"
    for path in sorted((data / "formats/orientation").glob("*.jpg")):
        yield path, convert(path, output) and np.array_equal(read_with_pillow(output), read_with_pillow(path))


def check_pillows_files(_data: Path, scratch: Path) -> Iterator[tuple[Path, bool]]:
    photo = Image.open(common.ROOT / "assets/sample.png").convert("RGB").resize((101, 67))
    photo.putalpha(photo.getchannel("G"))
    kinds: list[tuple[str, str, dict[str, Any]]] = [("bmp", mode, {}) for mode in ("1", "L", "P", "RGB")]
    kinds += [("jpg", mode, {}) for mode in ("L", "RGB", "CMYK")] + [("webp", mode, {}) for mode in ("RGB", "RGBA")]
    kinds += [("tif", mode, {"compression": "packbits"}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK")]
    kinds += [("tif", mode, {"compression": "jpeg"}) for mode in ("RGB", "YCbCr")]
    kinds += [("webp", "RGB", {"save_all": True, "append_images": [photo.rotate(90)]})]
    kinds += [("tif", "RGB", {"big_tiff": True})]
    output = scratch / "a.png"
    for extension, mode, settings in kinds:
        path = scratch / f"{mode}.{extension}"
        (photo if "A" in mode else photo.convert("RGB")).convert(mode).save(path, **settings)
        yield path, convert(path, output) and abs(read_with_pillow(output) - read_with_pillow(path)).max() <= 1


def check_outlines(data: Path, scratch: Path) -> Iterator[tuple[Path, bool]]:
    """COCO text equals that of pycocotools, and librsvg fills the SVG to the mask, give or take half-covered pixels."""
    source, runs, outline = scratch / "a.png", scratch / "a.json", scratch / "a.svg"
    for path in sorted((data / "grabcut/truth").glob("*.png")):
        mask = np.array(Image.open(path).convert("L")) == 255
        Image.fromarray(np.dstack([mask * np.uint8(255)] * 2)).save(source, compress_level=1)
        convert(source, runs, outline)
        expected = coco.encode(np.asfortranarray(mask))
        same_runs = json.loads(runs.read_text()) == {"size": expected["size"], "counts": expected["counts"].decode()}
        drawn = np.array(Image.open(io.BytesIO(subprocess.check_output(["rsvg-convert", outline]))).convert("RGBA"))
        yield path, same_runs and abs(drawn[..., 3] / 255 - mask).max() < 0.55


ON_ITS_SIDE = Image.Exif()
ON_ITS_SIDE[ExifTags.Base.Orientation] = 6
INPUTS: list[tuple[str, str, str, dict[str, Any]]] = [  # name, extension, mode and Pillow's settings
    ("JPEG", "jpg", "RGB", {"quality": 95}),
    ("JPEG, on its side", "jpg", "RGB", {"quality": 95, "exif": ON_ITS_SIDE}),
    ("JPEG, progressive", "jpg", "RGB", {"quality": 95, "progressive": True}),
    ("JPEG, CMYK", "jpg", "CMYK", {"quality": 95}),
    ("PNG", "png", "RGB", {"compress_level": 3}),
    ("WebP", "webp", "RGB", {"quality": 90, "method": 0}),
    ("TIFF", "tif", "RGB", {}),
    ("TIFF, LZW", "tif", "RGB", {"compression": "tiff_lzw"}),
    ("BMP", "bmp", "RGB", {}),
]


def save_with(**settings: Any) -> Callable[[Image.Image], object]:
    return lambda result: result.save(io.BytesIO(), **settings)


def save_jpeg(result: Image.Image) -> None:
    white = Image.new("RGB", result.size, "white")
    white.paste(result, mask=result)
    white.save(io.BytesIO(), "jpeg", quality=95, subsampling=0)


FAST_PNG = save_with(format="png", compress_type=zlib.Z_RLE)
OUTPUTS: list[tuple[str, str, Callable[[Image.Image], object] | None]] = [  # name, options and the peer
    ("PNG", "-o a.png", FAST_PNG),
    ("JPEG", "-o a.jpg", save_jpeg),
    ("TIFF", "-o a.tif", save_with(format="tiff", compression="tiff_adobe_deflate")),
    ("WebP, lossless", "-o a.webp", save_with(format="webp", lossless=True, method=1, quality=20, exact=True)),
    ("WebP, quality 90", "-o a.webp --quality 90", save_with(format="webp", quality=90, method=2)),
    ("Mask", "--mask a.png", FAST_PNG),
    ("Alpha", "--alpha a.png", FAST_PNG),
    ("COCO", "--rle a.json", lambda mask: coco.encode(np.asfortranarray(np.array(mask) // 255))),
    ("SVG", "--outline a.svg", None),
]


@dataclass
class Timer:
    """One photo with its box, at one size."""

    photo: Image.Image
    box: str
    options: argparse.Namespace
    scratch: Path

    def segment(self, source: str, *options: str) -> dict[str, float]:
        """Milliseconds by stage, and for the whole process: the least of the runs."""
        line = [str(common.BUILD / "cutout"), "segment", source, "--box", self.box, "--device", self.options.device]
        runs = []
        for _ in range(self.options.runs):
            start = time.perf_counter()
            record = subprocess.check_output([*line, *options, "--force", "--quiet", "--json"], cwd=self.scratch)
            runs.append({"process": time.perf_counter() - start, **json.loads(record)["times"]})
        return {stage: 1e3 * min(run[stage] for run in runs) for stage in runs[0]}

    def peer(self, work: Callable[..., object], *arguments: object) -> float:
        return 1e3 * min(timeit.repeat(lambda: work(*arguments), number=1, repeat=self.options.runs))

    def inputs(self) -> Iterator[list[object]]:
        def decode(path: Path) -> None:
            ImageOps.exif_transpose(opened := Image.open(path), in_place=True)
            opened.load()
            if opened.mode != "RGB":
                opened.convert("RGB")

        for name, extension, mode, settings in INPUTS:
            stored = self.photo.transpose(Image.Transpose.ROTATE_90) if "exif" in settings else self.photo
            stored.convert(mode).save(path := self.scratch / f"input.{extension}", **settings)
            times = self.segment(path.name, "--mask", "a.png")
            yield [name, times["decode"], self.peer(decode, path), times["process"]]

    def outputs(self) -> Iterator[list[object]]:
        self.photo.save(self.scratch / "input.jpg", quality=95)
        self.segment("input.jpg", "-o", "cutout.png", "--mask", "mask.png", "--alpha", "alpha.png")
        for name, options, peer in OUTPUTS:
            kind = {"-o": "cutout", "--alpha": "alpha"}.get(options.split()[0], "mask")
            result = Image.open(self.scratch / f"{kind}.png").copy()
            times = self.segment("input.jpg", *options.split())
            yield [name, times["encode"], self.peer(peer, result) if peer else "", times["process"]]


def time_formats(options: argparse.Namespace, scratch: Path) -> None:
    source = min((options.data / "large/images").iterdir())
    photo, box = Image.open(source), Image.open(options.data / f"large/box/{source.stem}.png").convert("L")
    for megapixels in options.megapixels:
        factor = (1e6 * megapixels / (photo.width * photo.height)) ** 0.5
        size = round(factor * photo.width), round(factor * photo.height)
        left, top, right, bottom = box.resize(size, Image.Resampling.NEAREST).getbbox() or (0, 0, *size)
        timer = Timer(photo.resize(size), f"{left},{top},{right - left},{bottom - top}", options, scratch)
        print(f"\n{megapixels:g} megapixels, milliseconds\n")
        common.print_table(["Input", "Decode", "Pillow", "`segment` to a mask"], timer.inputs())
        print()
        common.print_table(["Output", "Encode", "Peer", "`segment` from a JPEG"], timer.outputs())


def main() -> None:
    arguments = common.parser(__doc__)
    arguments.add_argument("--only", choices=["checks", "times"])
    arguments.add_argument("--megapixels", type=float, nargs="+", default=[12])
    arguments.add_argument("--runs", type=int, default=3, help="the fastest counts")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, all_right = Path(folder), True
        if options.only != "times":
            for check in (check_pngsuite, check_orientations, check_pillows_files, check_outlines):
                results = list(check(options.data, scratch))
                wrong = [path.name for path, right in results if not right]
                print(f"{check.__name__}: {len(results) - len(wrong)} of {len(results)} right", *wrong)
                all_right &= bool(results) and not wrong
        if options.only != "checks":
            time_formats(options, scratch)
    sys.exit(not all_right)


if __name__ == "__main__":
    main()
