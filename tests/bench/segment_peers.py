"""The peers of the segmentation benchmark, each with its usual settings. They map a photo and a trimap to a mask."""

import warnings
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def grab_cut(photo: Array, state: Array) -> Array:
    """Five iterations from OpenCV's labels in `state`, which it updates."""
    cv2.setRNGSeed(1)
    cv2.grabCut(photo, state, None, np.zeros((1, 65)), np.zeros((1, 65)), 5, cv2.GC_INIT_WITH_MASK)  # type: ignore[call-overload, unused-ignore]
    return np.isin(state, (cv2.GC_FGD, cv2.GC_PR_FGD))


def grab_cut_start(trimap: Array) -> Array:
    """Undecided pixels start as their nearest label, grabCut's best start. It needs background: a frame will do."""
    state = np.full(trimap.shape, cv2.GC_PR_FGD, np.uint8)
    if trimap.max() == 255:
        away = {label: cv2.distanceTransform((trimap != label).astype(np.uint8), cv2.DIST_L2, 5) for label in (0, 255)}
        state[away[0] < away[255]] = cv2.GC_PR_BGD
    state[trimap == 0], state[trimap == 255] = cv2.GC_BGD, cv2.GC_FGD
    if trimap.min() > 0:
        state = np.pad(state[1:-1, 1:-1], 1, constant_values=cv2.GC_BGD)
    return state


def opencv(photo: Array, trimap: Array) -> Array:
    return grab_cut(photo, grab_cut_start(trimap))


def random_walker(photo: Array, trimap: Array) -> Array:
    from skimage import segmentation

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        sides = segmentation.random_walker(photo / 255, (trimap == 0) + 2 * (trimap == 255), mode="bf", channel_axis=2)
    return np.asarray(sides == 2)


def closed_form(photo: Array, trimap: Array) -> Array:
    import pymatting

    return np.asarray(pymatting.estimate_alpha_cf(photo / 255, trimap / 255) >= 0.5)


PEERS: dict[str, Callable[[Array, Array], Array]] = {
    "opencv": opencv,
    "random-walker": random_walker,
    "closed-form": closed_form,
}
