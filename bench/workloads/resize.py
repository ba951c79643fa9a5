"""Resizing, without antialiasing, which OpenCV does not have."""

from __future__ import annotations

from functools import partial

import cv2
from contest import PHOTO_FORMATS, Bench, Contest, Workloads, share_within, zeros
from vxlite import Array

FILTERS = {
    "nearest": ("VX_INTERPOLATION_NEAREST_NEIGHBOR", cv2.INTER_NEAREST),
    "bilinear": ("VX_INTERPOLATION_BILINEAR", cv2.INTER_LINEAR),
    "area": ("VX_INTERPOLATION_AREA", cv2.INTER_AREA),
    "cubic": ("VXL_INTERPOLATION_CUBIC", cv2.INTER_CUBIC),
    "lanczos": ("VXL_INTERPOLATION_LANCZOS", cv2.INTER_LANCZOS4),
}
SCALES = {"/2": 1 / 2, "/3.3": 1 / 3.3, "x1.5": 1.5, "/4": 1 / 4}


def resize(bench: Bench, name: str, scale: str, form: str, standard: bool = False) -> Contest:
    image = bench.picture(*PHOTO_FORMATS[form])
    size = round(bench.width * SCALES[scale]), round(bench.height * SCALES[scale])
    shape = (size[1], size[0], *image.shape[2:])
    ours, theirs = zeros(shape, image.dtype), zeros(shape, image.dtype)
    interpolation, flag = FILTERS[name]
    if standard:
        node = bench.node("vxScaleImageNode", image, ours, interpolation)
    else:
        node = bench.node("vxlResizeNode", image, interpolation, "VXL_ANTIALIAS_OFF", ours)
    peer = partial(cv2.resize, image, size, theirs, interpolation=flag)
    level = {1: 1, 2: 257, 4: 1 / 255}[image.itemsize]

    def within(expected: Array, tolerance: float) -> float:
        # OpenCV always replicates.
        return share_within(bench.inside(ours, 5), bench.inside(expected, 5), tolerance)

    if name == "nearest":
        # A shrink leaves rows unread.
        node.bytes -= int(image.nbytes * max(0, 1 - SCALES[scale]))
        # OpenCV's fastest rule is half a pixel off, and its exact one rounds in fixed point.
        exact = cv2.resize(image, size, interpolation=cv2.INTER_NEAREST_EXACT)
        return Contest(node, peer, partial(within, exact, 0), 0.6)
    if name in ("cubic", "lanczos"):
        # OpenCV's have a = -0.75 and four lobes.
        return Contest(node, peer, partial(within, theirs, 16 * level), 0.95)
    return Contest(node, peer, partial(within, theirs, level))


def scales_of(name: str) -> list[str]:
    """To enlarge by area, OpenCV does something else."""
    return ["/2", "/3.3", "/4" if name == "area" else "x1.5"]


WORKLOADS: Workloads = {
    f"{name} {scale} {form}": partial(resize, name=name, scale=scale, form=form)
    for name in FILTERS
    for scale in scales_of(name)
    for form in PHOTO_FORMATS
} | {
    f"scale_image {name} {scale}": partial(resize, name=name, scale=scale, form="u8", standard=True)
    for name in ("nearest", "bilinear", "area")
    for scale in scales_of(name)
}
