"""Checks the program's readers and writers against other people's, and times its codecs beside libpng's."""

import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import common
import numpy as np
import png
import tifffile
from PIL import Image, ImageOps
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


def time_codecs(data: Path, scratch: Path) -> Iterator[list[object]]:
    """One thread; the cutout keeps an ellipse that holds a third of the photo."""
    for group, count in (("berkeley", 100), ("studio", 10), ("large", 3)):
        path = min((data / group / "images").iterdir())
        pixels = np.array(ImageOps.exif_transpose(Image.open(path)).convert("RGBA"))
        y, x = (np.linspace(-1, 1, side) for side in pixels.shape[:2])
        pixels[np.hypot(y[:, None], x) > 0.65] = 0
        Image.fromarray(pixels).save(scratch / "cutout.png", compress_level=1)
        (times,) = common.run_program("bench-codec-floor", "cpu", 1, count, scratch, path, scratch / "cutout.png")
        yield [x.size * y.size / 1e6, times["decode_ms"], times["floor_ms"], times["own_codecs_ms"]]


def main() -> None:
    arguments = common.parser(__doc__)
    arguments.add_argument("--only", choices=["checks", "times"])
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
            header = ["Megapixels", "Decode, ms", "And libpng's encoder, ms", "And cutout's encoder, ms"]
            common.print_table(header, time_codecs(options.data, scratch))
    sys.exit(not all_right)


if __name__ == "__main__":
    main()
