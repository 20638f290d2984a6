"""The photos of `large`, which no weight was fitted on, at any size and with every kind of hint."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import common
import cv2
import numpy as np
from PIL import Image


@dataclass
class Scene:
    photo: Path
    box: tuple[int, ...]

    def hint(self, kind: str) -> Path:
        """In a folder that `batch --trimaps` takes too."""
        return self.photo.parent / kind / f"{self.photo.stem}.png"

    def words(self, flags: str) -> list[str]:
        """The flags, with {box}, {photo} and the kinds of hint filled in."""
        hints = {kind: self.hint(kind) for kind in ("strokes", "band", "dab", "prior")}
        box = ",".join(map(str, self.box))
        return [word.format(box=box, photo=self.photo, **hints) for word in flags.split()]


def hints_round(mask: Any) -> dict[str, Any]:
    """Trimaps and a soft mask that agree with a mask, as a user or another program would give them."""
    inside, outside = (cv2.distanceTransform(side, cv2.DIST_L2, 5) for side in (mask, 255 - mask))
    unit = mask.size**0.5 / 100

    def trimap(foreground: Any, background: Any) -> Any:
        return np.select([foreground, background], [255, 0], 128).astype(np.uint8)

    def stroke_along(depth: Any) -> Any:
        return np.abs(depth - depth.max() / 2) < unit / 2

    return {
        "strokes": trimap(stroke_along(inside), stroke_along(outside)),
        "band": trimap(inside > unit, outside > unit),
        "dab": trimap(np.zeros(mask.shape, bool), inside > inside.max() - 2 * unit),
        "prior": cv2.resize(mask, (320, 320), interpolation=cv2.INTER_AREA),
    }


def make_scene(source: Path, megapixels: float, folder: Path, device: str) -> Scene:
    photo = Image.open(source)
    scale = (megapixels * 1e6 / photo.width / photo.height) ** 0.5
    left, top, right, bottom = Image.open(source.parents[1] / f"box/{source.stem}.png").getbbox() or (0, 0, 0, 0)
    scene = Scene(
        folder / f"{source.stem}-{megapixels}.jpg",
        tuple(round(scale * length) for length in (left, top, right - left, bottom - top)),
    )
    photo.resize((round(photo.width * scale), round(photo.height * scale))).save(scene.photo, quality=92)
    mask = scene.photo.with_suffix(".mask.png")
    command = [common.BUILD / "cutout", "segment", scene.photo, *scene.words("--box {box}"), "--mask", mask]
    subprocess.run([*map(str, command), "--device", device, "--force", "--quiet"], check=True)
    for kind, pixels in hints_round(np.array(Image.open(mask))).items():
        scene.hint(kind).parent.mkdir(exist_ok=True)
        Image.fromarray(pixels).save(scene.hint(kind), compress_level=1)
    return scene


def make_scenes(data: Path, megapixels: float, folder: Path, device: str) -> list[Scene]:
    return [make_scene(source, megapixels, folder, device) for source in sorted((data / "large/images").iterdir())]
