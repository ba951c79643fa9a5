"""Sobel and magnitude."""

from __future__ import annotations

from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros


def sobel(bench: Bench, size: int) -> Contest:
    image = bench.picture()
    # OpenCV has no 32-bit integer Sobel, and its 16-bit one saturates at size 7.
    ours = [zeros(image.shape, np.int32 if size == 7 else np.int16) for _ in range(2)]
    theirs = [zeros(image.shape, np.float32 if size == 7 else np.int16) for _ in range(2)]
    depth = cv2.CV_32F if size == 7 else cv2.CV_16S
    border = bench.border.opencv

    def peer() -> None:
        if size == 3 and border != cv2.BORDER_CONSTANT:
            cv2.spatialGradient(image, theirs[0], theirs[1], borderType=border)
        else:
            cv2.Sobel(image, depth, 1, 0, theirs[0], size, borderType=border)
            cv2.Sobel(image, depth, 0, 1, theirs[1], size, borderType=border)

    if size == 3:
        node = bench.node("vxSobel3x3Node", image, *ours, keys="input output_x output_y")
    else:
        node = bench.node("vxlSobelNode", image, size, *ours, keys="input size output_x output_y")
    return Contest(node, peer, lambda: share_within(np.stack(ours), np.stack(theirs)))


def magnitude(bench: Bench) -> Contest:
    """OpenCV has it only for floats, and is given those."""
    gradients = [aligned(gradient) for gradient in cv2.spatialGradient(bench.picture())]
    gx, gy = (aligned(gradient.astype(np.float32)) for gradient in gradients)
    ours, theirs = zeros(gx.shape, np.int16), zeros(gx.shape, np.float32)
    node = bench.node("vxMagnitudeNode", *gradients, ours)
    return Contest(
        node, partial(cv2.magnitude, gx, gy, theirs), lambda: share_within(ours, theirs, 0.51)
    )


WORKLOADS: Workloads = {
    **{f"sobel {size}x{size}": partial(sobel, size=size) for size in (3, 5, 7)},
    "magnitude": magnitude,
}
