"""Affine and perspective warps, remap and rectify."""

from __future__ import annotations

from ctypes import c_size_t, c_uint32
from functools import lru_cache, partial
from typing import Any

import cv2
import numpy as np
from contest import PHOTO_FORMATS, Bench, Contest, Workloads, share_within, zeros
from vxlite import Array, Handle

SAMPLINGS = {
    "bilinear": ("VX_INTERPOLATION_BILINEAR", cv2.INTER_LINEAR),
    "nearest": ("VX_INTERPOLATION_NEAREST_NEIGHBOR", cv2.INTER_NEAREST),
}
# Degrees and magnification.
MOTIONS = {"": (17, 1.0), "identity": (0, 1.0), "quarter turn": (90, 1.0), "shrink": (17, 0.3)}
PRISM_AND_TILT = [2e-3, -1e-3, 1e-3, 2e-3, 0.02, -0.03]
LENSES = {
    "plumb_bob": [-0.28, 0.07, 2e-4, 2e-5, 0.01],
    "rational_polynomial": [0.5, 0.1, 1e-3, -1e-3, 0.01, 0.8, 0.2, 0.03, *PRISM_AND_TILT],
    "equidistant": [-0.01, 0.02, -0.03, 0.01],
}


def step(image: Array) -> float:
    """One level of 255."""
    return 1 / 255 if image.dtype.kind == "f" else float(np.iinfo(image.dtype).max // 255)


def matrix_of(bench: Bench, values: Array) -> Handle:
    rows, columns = values.shape
    matrix = bench.create("vxCreateMatrix", "VX_TYPE_FLOAT32", c_size_t(columns), c_size_t(rows))
    return bench.filled(matrix, "vxCopyMatrix", values.astype(np.float32))


def their_border(bench: Bench) -> int:
    """An undefined border gives 0 here."""
    bench.usually("constant")
    return cv2.BORDER_CONSTANT if bench.border_name == "undefined" else bench.border.opencv


def warp(bench: Bench, motion: str, sampling: str, form: str) -> Contest:
    image, size = bench.picture(*PHOTO_FORMATS[form]), (bench.width, bench.height)
    ours, theirs = zeros(image.shape, image.dtype), zeros(image.shape, image.dtype)
    border = their_border(bench)
    perspective = motion == "perspective"
    if perspective:
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
        seen = np.array([[0.1, 0.05], [0.95, 0.12], [1.02, 0.97], [-0.03, 0.9]]) * size
        rows: Array = cv2.getPerspectiveTransform(
            corners.astype(np.float32), seen.astype(np.float32)
        )
    else:
        angle, zoom = MOTIONS[motion]
        rows = cv2.getRotationMatrix2D((bench.width // 2, bench.height // 2), angle, 1 / zoom)
    name, flag = SAMPLINGS[sampling]
    node = bench.node(
        "vxWarpPerspectiveNode" if perspective else "vxWarpAffineNode",
        image,
        matrix_of(bench, rows.T),
        name,
        ours,
    )
    function = cv2.warpPerspective if perspective else cv2.warpAffine
    peer = partial(function, image, rows, size, theirs, flag | cv2.WARP_INVERSE_MAP, border)
    return Contest(node, peer, lambda: share_within(ours, theirs, step(image)), 0.99)


@lru_cache(maxsize=len(LENSES))
def calibration(width: int, height: int, model: str) -> tuple[list[Array], tuple[Array, Array]]:
    """K, the distortion, R and P; and OpenCV's map for them."""
    camera = np.array([[0.6 * width, 0, 0.49 * width], [0, 0.61 * width, 0.52 * height], [0, 0, 1]])
    projection = np.array(
        [
            [0.55 * width, 0, width / 2, -0.06 * width],
            [0, 0.55 * width, height / 2, 0],
            [0, 0, 1, 0],
        ]
    )
    rotation = cv2.Rodrigues(np.array([0.01, -0.02, 0.015]))[0]
    distortion = np.array([LENSES[model]])
    lens = cv2.fisheye if model == "equidistant" else cv2
    maps = lens.initUndistortRectifyMap(
        camera, distortion, rotation, projection, (width, height), cv2.CV_32FC1
    )
    return [camera, distortion, rotation, projection], maps


def follow_map(bench: Bench, model: str, sampling: str, form: str) -> Contest:
    """Without a model, remap. OpenCV is timed with its fixed-point map, and checked with floats."""
    image = bench.picture(*PHOTO_FORMATS[form])
    ours, theirs = zeros(image.shape, image.dtype), zeros(image.shape, image.dtype)
    matrices, (across, down) = calibration(bench.width, bench.height, model or "plumb_bob")
    border = their_border(bench)
    name, flag = SAMPLINGS[sampling]
    if model:
        lens = [*(matrix_of(bench, values) for values in matrices), f"VXL_LENS_{model.upper()}"]
        node = bench.node("vxlRectifyNode", image, *lens, name, ours)
    else:
        size = bench.width, bench.height
        table, points = bench.create("vxCreateRemap", *size, *size), np.dstack([across, down])
        patch = (c_uint32 * 4)(0, 0, *size), c_size_t(points.strides[0]), points.ctypes
        access = "VX_TYPE_COORDINATES2DF", "VX_WRITE_ONLY", "VX_MEMORY_TYPE_HOST"
        bench.call("vxCopyRemapPatch", table, *patch, *access)
        node = bench.node("vxRemapNode", image, table, name, ours)
    fixed = cv2.convertMaps(across, down, cv2.CV_16SC2, nninterpolation=sampling == "nearest")
    peer = partial(cv2.remap, image, *fixed, flag, theirs, border)

    def agreement() -> float:
        return share_within(ours, cv2.remap(image, across, down, flag, theirs, border), step(image))

    return Contest(node, peer, agreement, 0.999)


def workloads() -> Workloads:
    found: Workloads = {}
    for form in PHOTO_FORMATS:
        for sampling in SAMPLINGS:
            kind: dict[str, Any] = {"sampling": sampling, "form": form}
            found[f"affine {sampling} {form}"] = partial(warp, motion="", **kind)
            found[f"perspective {sampling} {form}"] = partial(warp, motion="perspective", **kind)
            found[f"remap {sampling} {form}"] = partial(follow_map, model="", **kind)
            for motion in list(MOTIONS)[1:] if form == "u8" else []:
                found[f"affine {sampling} u8, {motion}"] = partial(warp, motion=motion, **kind)
        for model in LENSES if form == "u8" else ["plumb_bob"]:
            kind = {"model": model, "sampling": "bilinear", "form": form}
            found[f"rectify {model} {form}"] = partial(follow_map, **kind)
    return found


WORKLOADS = workloads()
