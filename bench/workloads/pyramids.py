"""Half-scale Gaussians, pyramids and optical flow."""

from __future__ import annotations

import ctypes
import math
from ctypes import byref, c_size_t, c_uint32
from functools import partial
from itertools import pairwise

import cv2
import numpy as np
from contest import (
    Bench,
    Contest,
    NotApplicableError,
    Ours,
    Workloads,
    aligned,
    share_within,
    zeros,
)
from numpy.typing import DTypeLike
from vxlite import FORMATS, KEYPOINT, Addressing, Array, Handle

LEVELS = 4
ORB = 0.8408964


def level_shapes(image: Array, levels: int, scale: float = 0.5) -> list[tuple[int, ...]]:
    return [
        (*(int(np.ceil(side * scale**level - 1e-3)) for side in image.shape[:2]), *image.shape[2:])
        for level in range(levels)
    ]


def new_pyramid(bench: Bench, like: Array, scale: float = 0.5) -> Handle:
    name = FORMATS[like.dtype.name, like.shape[2] if like.ndim == 3 else 1]
    pyramid = bench.create("vxCreatePyramid", c_size_t(LEVELS), scale, *like.shape[1::-1], name)
    samples = sum(map(math.prod, level_shapes(like, LEVELS, scale)))
    bench.sizes[pyramid.value] = samples * like.itemsize
    return pyramid


def halving_border(bench: Bench) -> int:
    """OpenCV's mode. Its pyrDown has no constant border."""
    bench.usually("mirror")
    return cv2.BORDER_REPLICATE if bench.border_name == "constant" else bench.border.opencv


def read_level(bench: Bench, pyramid: Handle, index: int, like: Array) -> Array:
    level = bench.checked(bench.function("vxGetPyramidLevel", Handle)(pyramid, index))
    pixels = np.zeros_like(like)
    height, width = like.shape[:2]
    region = (c_uint32 * 4)(0, 0, width, height)
    layout = byref(Addressing(width, height, *pixels.strides[1::-1]))
    access = "VX_READ_ONLY", "VX_MEMORY_TYPE_HOST"
    bench.call("vxCopyImagePatch", level, region, 0, layout, pixels.ctypes, *access)
    return pixels


def half_scale(bench: Bench, size: int, dtype: DTypeLike = np.uint8, channels: int = 1) -> Contest:
    """OpenCV has only size 5 as one call."""
    image, border = bench.picture(dtype, channels), halving_border(bench)
    ours, theirs = (zeros(level_shapes(image, 2)[1], dtype) for _ in range(2))
    smooth = zeros(image.shape, dtype)

    def peer() -> None:
        if size == 5:
            cv2.pyrDown(image, theirs, borderType=border)
            return
        source = (
            cv2.GaussianBlur(image, (3, 3), 0, smooth, borderType=border) if size == 3 else image
        )
        cv2.resize(source, theirs.shape[1::-1], theirs, interpolation=cv2.INTER_NEAREST)

    def agreement() -> float:
        # At an odd size, OpenCV's nearest pixels drift from the even ones.
        expected = {1: image[::2, ::2], 3: smooth[::2, ::2], 5: theirs}[size]
        return share_within(bench.inside(ours, 1), bench.inside(expected, 1), 1e-6)

    node = bench.node("vxHalfScaleGaussianNode", image, ours, size)
    return Contest(node, peer, agreement)


def gaussian(bench: Bench, scale: float, dtype: DTypeLike = np.uint8, channels: int = 1) -> Contest:
    """Both copy level 0, as cv::buildOpticalFlowPyramid does."""
    image, border = bench.picture(dtype, channels), halving_border(bench)
    ours = new_pyramid(bench, image, scale)
    theirs = [zeros(shape, dtype) for shape in level_shapes(image, LEVELS, scale)]
    smooth = [zeros(level.shape, dtype) for level in theirs]

    def peer() -> None:
        np.copyto(theirs[0], image)
        for (fine, coarse), blurred in zip(pairwise(theirs), smooth, strict=False):
            if scale == 0.5:
                cv2.pyrDown(fine, coarse, borderType=border)
            else:
                cv2.GaussianBlur(fine, (5, 5), 0, blurred, borderType=border)
                cv2.resize(blurred, coarse.shape[1::-1], coarse, 0, 0, cv2.INTER_NEAREST_EXACT)

    def agreement() -> float:
        top = read_level(bench, ours, LEVELS - 1, theirs[-1])
        return share_within(bench.inside(top, 2), bench.inside(theirs[-1], 2), 1e-6)

    node = bench.node("vxGaussianPyramidNode", image, ours)
    # OpenCV finds the nearest pixel with 16 bits of fraction, and so picks a few others.
    return Contest(node, peer, agreement, 1 if scale == 0.5 else 0.6)


def laplacian(bench: Bench, dtype: DTypeLike, reconstructs: bool) -> Contest:
    """The standard enlarges to multiples of 4, so the details differ from OpenCV's by up to 4."""
    image = bench.picture(dtype)
    if dtype == np.int16:
        image //= 2
    shapes = level_shapes(image, LEVELS + 1)
    gaussians = [image, *(zeros(shape, dtype) for shape in shapes[1:])]
    enlarged, restored = ([zeros(shape, dtype) for shape in shapes[:-1]] for _ in range(2))
    details = [zeros(shape, np.int16) for shape in shapes[:-1]]

    def split() -> None:
        for (fine, coarse), large, detail in zip(
            pairwise(gaussians), enlarged, details, strict=True
        ):
            cv2.pyrUp(cv2.pyrDown(fine, coarse), large, large.shape[::-1])
            cv2.subtract(fine, large, detail, dtype=cv2.CV_16S)

    def join() -> None:
        coarse = gaussians[-1]
        depth = cv2.CV_8U if dtype == np.uint8 else cv2.CV_16S
        for large, detail, fine in zip(enlarged[::-1], details[::-1], restored[::-1], strict=True):
            coarse = cv2.add(cv2.pyrUp(coarse, large, large.shape[::-1]), detail, fine, dtype=depth)

    def agreement() -> float:
        # The standard also has its own rule for the edge.
        detail = read_level(bench, pyramid, 0, details[0])
        return share_within(detail[4:-4, 4:-4], details[0][4:-4, 4:-4], 4)

    pyramid, rest = new_pyramid(bench, details[0]), zeros(shapes[-1], dtype)
    node = bench.node("vxLaplacianPyramidNode", image, pyramid, rest)
    if not reconstructs:
        return Contest(node, split, agreement)
    node.graph()
    split()
    ours = zeros(image.shape, dtype)
    node = bench.node("vxLaplacianReconstructNode", pyramid, rest, ours)
    return Contest(node, join, lambda: share_within(ours, restored[0]))


def flow(bench: Bench, window: int, builds: bool) -> Contest:
    """1,000 corners, turned and moved by up to about 10 pixels. OpenCV's Python binding takes no
    pyramids, so where they are not part of the job it gets one call for each level, on images that
    are made beforehand."""
    if min(bench.width, bench.height) >> (LEVELS - 1) < window:
        raise NotApplicableError
    bench.usually("mirror")
    old = bench.picture()
    motion = cv2.getRotationMatrix2D((bench.width / 2, bench.height / 2), 400 / bench.width, 1)
    motion[:, 2] = motion[:, 2] + np.array([3.3, -2.4])
    new = aligned(cv2.warpAffine(old, motion, old.shape[::-1], borderMode=cv2.BORDER_REFLECT))
    corners = cv2.goodFeaturesToTrack(old, 1000, 0.001, 5).reshape(-1, 2)
    points = np.zeros(len(corners), KEYPOINT)
    points["x"], points["y"], points["tracking_status"] = *corners.T, 1
    arrays = [bench.keypoints(points) for _ in range(2)]
    pyramids = [new_pyramid(bench, old) for _ in range(2)]
    makers = [
        bench.node("vxGaussianPyramidNode", image, pyramid)
        for image, pyramid in zip((old, new), pyramids, strict=True)
    ]
    for maker in makers:
        maker.graph()
    unused = bench.create("vxCreateScalar", "VX_TYPE_BOOL", byref(ctypes.c_int32()))
    limits = "VX_TERM_CRITERIA_BOTH", bench.scalar(np.float32(0.01)), bench.scalar(np.uint32(30))
    arguments = *pyramids, arrays[0], *arrays, *limits, unused, c_size_t(window)
    node = bench.node("vxOpticalFlowPyrLKNode", *arguments)

    moved, found = corners.copy(), np.zeros((len(corners), 1), np.uint8)
    track = partial(cv2.calcOpticalFlowPyrLK, status=found, winSize=(window, window))
    levels = [(old, new, corners)]
    while len(levels) < LEVELS:
        before, after, places = levels[-1]
        levels.append((cv2.pyrDown(before), cv2.pyrDown(after), places / 2))

    def level_by_level() -> None:
        np.divide(levels[-1][2], 2, moved)
        for level in levels[::-1]:
            np.multiply(moved, 2, moved)
            track(*level, moved, maxLevel=0, flags=cv2.OPTFLOW_USE_INITIAL_FLOW)

    def agreement() -> float:
        ours = bench.items(arrays[1])
        near = np.abs(np.column_stack([ours["x"], ours["y"]]) - moved).max(axis=1) <= 1
        return float(np.mean(near & (ours["tracking_status"] != 0), where=found.ravel() != 0))

    # On noise, the small levels have too little left to go by.
    required = 0.9 if bench.photos else 0.5
    if not builds:
        # It reads only the windows, so a copy of the pyramids says nothing.
        node.bytes = 0
        return Contest(node, level_by_level, agreement, required)
    steps = [*makers, node]
    ours = Ours(
        lambda: [step.graph() for step in steps],
        lambda: [step.immediate() for step in steps if step.immediate],
        node.op,
        2 * old.nbytes,
    )
    whole = partial(track, old, new, corners, moved, maxLevel=LEVELS - 1)
    return Contest(ours, whole, agreement, required)


DEEP: dict[str, tuple[DTypeLike, int]] = {
    "u16": (np.uint16, 1),
    "f32": (np.float32, 1),
    "rgb": (np.uint8, 3),
    "f32x3": (np.float32, 3),
}

WORKLOADS: Workloads = {
    **{f"half scale {size}x{size}": partial(half_scale, size=size) for size in (1, 3, 5)},
    **{
        f"half scale 5x5 {name}": partial(half_scale, size=5, dtype=dtype, channels=channels)
        for name, (dtype, channels) in DEEP.items()
    },
    "gaussian": partial(gaussian, scale=0.5),
    "gaussian f32": partial(gaussian, scale=0.5, dtype=np.float32),
    "gaussian orb": partial(gaussian, scale=ORB),
    **{
        f"{job} {name}": partial(laplacian, dtype=dtype, reconstructs=job == "reconstruct")
        for job in ("laplacian", "reconstruct")
        for name, dtype in (("u8", np.uint8), ("s16", np.int16))
    },
    **{f"flow {side}x{side}": partial(flow, window=side, builds=False) for side in (9, 21, 31)},
    "flow 21x21 with pyramids": partial(flow, window=21, builds=True),
}
