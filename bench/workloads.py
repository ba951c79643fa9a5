"""Each workload as a vxlite graph and as OpenCV calls, both with their outputs allocated."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from vxlite import Array, Graph, Library

ROOT = Path(__file__).resolve().parent.parent
REPLICATE = cv2.BORDER_REPLICATE


@dataclass
class Contest:
    graph: Graph
    peer: Callable[[], object]
    # The share of the two results that agree, once both have run, and the least that is right.
    agreement: Callable[[], float]
    required: float


def aligned(like: Array, dtype: type) -> Array:
    """Zeros that start on a cache line, as both libraries' own images do."""
    size = like.size * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(like.shape)


def share_within(ours: Array, theirs: Array, tolerance: float) -> float:
    return float(np.mean(np.abs(ours.astype(np.float64) - theirs) <= tolerance))


def edges(library: Library, image: Array) -> Contest:
    ours, smooth, strength, theirs = (aligned(image, np.uint8) for _ in range(4))
    gx, gy, length = (aligned(image, np.float32) for _ in range(3))

    def peer() -> None:
        cv2.GaussianBlur(image, (3, 3), 0, smooth, borderType=REPLICATE)
        cv2.Sobel(smooth, cv2.CV_32F, 1, 0, gx, borderType=REPLICATE)
        cv2.Sobel(smooth, cv2.CV_32F, 0, 1, gy, borderType=REPLICATE)
        cv2.magnitude(gx, gy, length)
        cv2.convertScaleAbs(length, strength)
        cv2.threshold(strength, 64, 255, cv2.THRESH_BINARY, theirs)

    objects = {"image": image, "edges": ours}
    graph = Graph(library, ROOT / "examples/edges.yaml", objects, {"threshold": 64})
    # OpenCV's Gaussian rounds to nearest, where the standard's rounds down.
    return Contest(graph, peer, lambda: share_within(ours, theirs, 0), 0.98)


def harris_score(library: Library, image: Array) -> Contest:
    ours, theirs = aligned(image, np.float32), aligned(image, np.float32)
    objects = {"image": image, "score": ours}
    graph = Graph(library, ROOT / "bench/graphs/harris_score.yaml", objects, {})
    peer = partial(cv2.cornerHarris, image, 3, 3, 0.04, theirs, REPLICATE)
    return Contest(graph, peer, lambda: share_within(ours, theirs, 1e-6), 1)


def harris_corners(library: Library, image: Array) -> Contest:
    quality = 0.01
    threshold = quality * float(cv2.cornerHarris(image, 3, 3, 0.04).max())
    params = {"threshold": f"{threshold:.12f}", "min_distance": 5, "sensitivity": 0.04}
    objects = {"image": image, "corners": None}
    graph = Graph(library, ROOT / "bench/graphs/harris_corners.yaml", objects, params)

    def peer() -> Array:
        return cv2.goodFeaturesToTrack(image, 0, quality, 5, useHarrisDetector=True, k=0.04)

    def agreement() -> float:
        ours = set(map(tuple, graph.points("corners").tolist()))
        theirs = set(map(tuple, peer().reshape(-1, 2).astype(int).tolist()))
        return len(ours & theirs) / len(ours | theirs)

    # The two treat the image's edge and equal scores differently.
    return Contest(graph, peer, agreement, 0.9)


def sobel(library: Library, image: Array, size: int) -> Contest:
    # OpenCV has no 32-bit integer Sobel, and its 16-bit one saturates at size 7.
    ours = [aligned(image, np.int32 if size == 7 else np.int16) for _ in range(2)]
    theirs = [aligned(image, np.float32 if size == 7 else np.int16) for _ in range(2)]
    depth = cv2.CV_32F if size == 7 else cv2.CV_16S

    def peer() -> None:
        if size == 3:
            cv2.spatialGradient(image, theirs[0], theirs[1], borderType=REPLICATE)
        else:
            cv2.Sobel(image, depth, 1, 0, theirs[0], size, borderType=REPLICATE)
            cv2.Sobel(image, depth, 0, 1, theirs[1], size, borderType=REPLICATE)

    objects = {"image": image, "gx": ours[0], "gy": ours[1]}
    graph = Graph(library, ROOT / "examples/sobel.yaml", objects, {"size": size})
    return Contest(graph, peer, lambda: share_within(np.stack(ours), np.stack(theirs), 0), 1)


def warp(library: Library, image: Array, perspective: bool, bilinear: bool) -> Contest:
    height, width = image.shape
    ours, theirs = aligned(image, np.uint8), aligned(image, np.uint8)
    matrix: Array = cv2.getRotationMatrix2D((width / 2, height / 2), 17, 1)
    if perspective:
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [width, height]
        seen = np.array([[0.1, 0.05], [0.95, 0.12], [1.02, 0.97], [-0.03, 0.9]]) * [width, height]
        matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    rows = ", ".join("[" + ", ".join(f"{value:.12f}" for value in row) + "]" for row in matrix)
    params = {"matrix": f"[{rows}]", "interpolation": "bilinear" if bilinear else "nearest"}
    path = ROOT / ("examples/warp.yaml" if perspective else "bench/graphs/warp_affine.yaml")
    graph = Graph(library, path, {"image": image, "warped": ours}, params)
    flags = (cv2.INTER_LINEAR if bilinear else cv2.INTER_NEAREST) | cv2.WARP_INVERSE_MAP
    function = cv2.warpPerspective if perspective else cv2.warpAffine
    peer = partial(function, image, matrix, (width, height), theirs, flags)
    return Contest(graph, peer, lambda: share_within(ours, theirs, 1), 0.99)


def stereo(library: Library, left: Array, right: Array, disparities: int, heavy: bool) -> Contest:
    """Belief propagation beside SGBM, which is another algorithm: they agree only roughly."""
    params: dict[str, object] = {"disparities": disparities}
    if heavy:
        params.update(iterations=7, data_weight=0.1, max_data=15)
        params["max_discontinuity"] = disparities / 7.5
    ours, theirs = aligned(left, np.int16), aligned(left, np.int16)
    objects = {"left": left, "right": right, "disparity": ours}
    graph = Graph(library, ROOT / "examples/stereo.yaml", objects, params)
    matcher = cv2.StereoSGBM.create(
        0, disparities, 3, 216, 864, mode=cv2.STEREO_SGBM_MODE_SGBM_3WAY
    )

    def agreement() -> float:
        return share_within(ours[theirs >= 0], theirs[theirs >= 0] / 16, 2)

    return Contest(graph, partial(matcher.compute, left, right, theirs), agreement, 0.6)


ON_ONE_IMAGE: dict[str, Callable[[Library, Array], Contest]] = {
    "edges": edges,
    "harris score": harris_score,
    "harris corners": harris_corners,
    "sobel 3x3": partial(sobel, size=3),
    "sobel 5x5": partial(sobel, size=5),
    "sobel 7x7": partial(sobel, size=7),
    "affine bilinear": partial(warp, perspective=False, bilinear=True),
    "affine nearest": partial(warp, perspective=False, bilinear=False),
    "perspective bilinear": partial(warp, perspective=True, bilinear=True),
    "perspective nearest": partial(warp, perspective=True, bilinear=False),
}
