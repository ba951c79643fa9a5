"""The nodes that follow stereo matching. OpenCV has nothing like the fill or the median."""

from __future__ import annotations

from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike
from vxlite import Array

DEPTHS = {"s16": np.int16, "f32": np.float32}
CHECKED_ROWS = 16


def disparities(bench: Bench, dtype: DTypeLike, has_holes: bool = False) -> Array:
    """From 1 to 64, with a tenth invalid if it has holes."""
    values = (bench.picture() // 4 + 1).astype(dtype)
    if has_holes:
        other = bench.picture(which=1)
        values[other < np.percentile(other[::8, ::8], 10)] = -1
    return aligned(values)


def to_depth(bench: Bench, dtype: DTypeLike) -> Contest:
    image = disparities(bench, dtype)
    ours, theirs = zeros(image.shape, np.float32), zeros(image.shape, np.float32)
    node = bench.node("vxlDisparityToDepthNode", image, 500.0, 0.125, 0.0, ours)
    peer = partial(cv2.divide, np.array([62.5]), image, theirs, dtype=cv2.CV_32F)
    return Contest(node, peer, lambda: share_within(ours, theirs, 1e-5))


def to_color(bench: Bench, dtype: DTypeLike) -> Contest:
    image = disparities(bench, dtype)
    levels, ours, theirs = zeros(image.shape), zeros((*image.shape, 3)), zeros((*image.shape, 3))

    def peer() -> None:
        cv2.applyColorMap(cv2.convertScaleAbs(image, levels, 255 / 64), cv2.COLORMAP_JET, theirs)

    # OpenCV's colours are BGR, and come from 256 levels.
    node = bench.node("vxlColorDisparityNode", image, 65, ours)
    return Contest(node, peer, lambda: share_within(ours, theirs[..., ::-1], 5))


def fill(bench: Bench, dtype: DTypeLike) -> Contest:
    image = disparities(bench, dtype, has_holes=True)
    ours = zeros(image.shape, dtype)

    def nearest_on_left(rows: Array) -> Array:
        columns = np.maximum.accumulate(np.where(rows >= 0, np.arange(bench.width), 0), axis=1)
        found = np.take_along_axis(rows, columns, 1)
        return np.where(found >= 0, found, np.inf)

    def agreement() -> float:
        chosen = np.flatnonzero((image >= 0).any(1))[:CHECKED_ROWS]
        rows = image[chosen]
        sides = nearest_on_left(rows), nearest_on_left(rows[:, ::-1])[:, ::-1]
        return share_within(ours[chosen], np.minimum(*sides))

    return Contest(bench.node("vxlFillDisparityNode", image, ours), None, agreement)


def weighted_median(values: Array, guide: Array) -> Array:
    """Down the columns, without the six rows at each end."""
    taps, guides = (
        np.stack([a[i : len(a) - 12 + i] for i in range(0, 13, 2)]) for a in (values, guide)
    )
    weights = np.maximum(1, 20 - np.abs(guides.astype(int) - guides[3])) * (taps >= 0)
    reach = ((taps[:, None] >= taps) * weights).sum(1)
    least = np.where((taps >= 0) & (2 * reach >= weights.sum(0)), taps, np.inf).min(0)
    return np.where(taps[3] >= 0, least, -1)


def median(bench: Bench, dtype: DTypeLike) -> Contest:
    image, guide = disparities(bench, dtype, has_holes=True), bench.picture()
    ours = zeros(image.shape, dtype)

    def agreement() -> float:
        rows = CHECKED_ROWS + 12
        across = weighted_median(image[:rows].T, guide[:rows].T).T
        return share_within(ours[6 : rows - 6, 6:-6], weighted_median(across, guide[:rows, 6:-6]))

    return Contest(bench.node("vxlMedianDisparityNode", image, guide, ours), None, agreement)


WORKLOADS: Workloads = {
    f"{job.__name__} {name}": partial(job, dtype=dtype)
    for job in (to_depth, to_color, fill, median)
    for name, dtype in DEPTHS.items()
}
