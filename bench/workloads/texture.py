"""Template matching. OpenCV 5 has no LBP and no HOG, so those stand beside a part of their work."""

from __future__ import annotations

import ctypes
from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, NotApplicableError, Workloads, aligned, share_within, zeros

METHODS = {
    "l2": cv2.TM_SQDIFF,
    "ccorr": cv2.TM_CCORR,
    "l2_norm": cv2.TM_SQDIFF_NORMED,
    "ccorr_norm": cv2.TM_CCORR_NORMED,
}
RING = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
BITS = (1 << np.arange(8, dtype=np.uint8)).reshape(-1, 1, 1)
CELL, BINS = 8, 9


def match_template(bench: Bench, method: str, size: int) -> Contest:
    if size > min(bench.width, bench.height):
        raise NotApplicableError
    image = bench.picture()
    top, left = min(100, bench.height - size), min(200, bench.width - size)
    template = aligned(image[top : top + size, left : left + size])
    shape = (bench.height - size + 1, bench.width - size + 1)
    ours, theirs = zeros(shape, np.int16), zeros(shape, np.float32)

    def agreement() -> float:
        scale = 32768 if method.endswith("norm") else 1 / size**2
        return share_within(ours, np.minimum(theirs * scale, 32767), 1.5)

    return Contest(
        bench.node("vxMatchTemplateNode", image, template, f"VX_COMPARE_{method.upper()}", ours),
        partial(cv2.matchTemplate, image, template, METHODS[method], theirs),
        agreement,
        required=0.999,
    )


def lbp(bench: Bench, size: int) -> Contest:
    """The peer only makes the eight comparisons."""
    image = bench.picture()
    ours, planes = zeros(image.shape), zeros((len(RING), *image.shape))
    padded = np.pad(image, 2, bench.border.numpy)
    reaches = [1 if dx and dy else size // 2 for dx, dy in RING]
    views = [
        padded[2 + reach * dy :, 2 + reach * dx :][: bench.height, : bench.width]
        for reach, (dx, dy) in zip(reaches, RING, strict=True)
    ]

    def peer() -> None:
        for view, plane in zip(views, planes, strict=True):
            cv2.compare(view, image, cv2.CMP_GE, plane)

    return Contest(
        bench.node("vxLBPNode", image, "VX_LBP", size, ours),
        peer,
        lambda: share_within(ours, np.bitwise_or.reduce(planes & BITS)),
    )


def hog_cells(bench: Bench) -> Contest:
    """The peer only finds each gradient's length and angle."""
    image = bench.picture()
    down, across = bench.height // CELL, bench.width // CELL
    magnitudes, bins = zeros((down, across), np.int16), zeros((BINS, down, across), np.int16)
    gx, gy, lengths, angles = (zeros(image.shape, np.float32) for _ in range(4))

    def peer() -> None:
        cv2.Sobel(image, cv2.CV_32F, 1, 0, gx, 1, borderType=cv2.BORDER_REPLICATE)
        cv2.Sobel(image, cv2.CV_32F, 0, 1, gy, 1, borderType=cv2.BORDER_REPLICATE)
        cv2.cartToPolar(gx, gy, lengths, angles)

    def agreement() -> float:
        votes = np.hypot(gx, gy)[: down * CELL, : across * CELL] // CELL**2
        return share_within(magnitudes, votes.reshape(down, CELL, across, CELL).sum((1, 3)))

    outputs = bench.tensor(magnitudes), bench.tensor(bins)
    return Contest(bench.node("vxHOGCellsNode", image, CELL, CELL, BINS, *outputs), peer, agreement)


def hog_features(bench: Bench) -> Contest:
    """Each window is one block of 2x2 cells. The peer has the blocks at hand, and normalises them
    once."""
    down, across = bench.height // CELL, bench.width // CELL
    cells = np.random.default_rng(0).integers(1, 256, (down, across, BINS)).astype(np.int16)
    blocks = np.dstack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]])
    values = blocks.reshape(-1, 4 * BINS).astype(np.float32)
    ours, theirs = (
        zeros((4 * BINS, down - 1, across - 1), np.int16),
        zeros(values.shape, np.float32),
    )
    block = 2 * CELL
    sizes = np.array([CELL, CELL, block, block, CELL, BINS, block, block, CELL, 0], np.int32)
    sizes[-1:].view(np.float32)[0] = 1

    def peer() -> None:
        norms = cv2.sqrt(cv2.reduce(values, 1, cv2.REDUCE_SUM2))
        np.divide(values, norms, theirs)

    bins = bench.tensor(cells.reshape(BINS, down, across))
    params = sizes.ctypes, ctypes.c_size_t(sizes.nbytes)
    image = bench.picture()
    node = bench.node("vxHOGFeaturesNode", image, None, bins, *params, bench.tensor(ours))
    # The image gives only its size.
    node.bytes -= image.nbytes
    return Contest(node, peer, lambda: share_within(ours.reshape(theirs.shape), 256 * theirs, 2))


WORKLOADS: Workloads = {
    **{
        f"match_template {method} {size}": partial(match_template, method=method, size=size)
        for method in METHODS
        for size in (3, 8, 32, 255)
    },
    **{f"lbp {size}": partial(lbp, size=size) for size in (3, 5)},
    "hog_cells": hog_cells,
    "hog_features": hog_features,
}
