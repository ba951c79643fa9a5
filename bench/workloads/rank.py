"""Medians, dilation and erosion."""

from __future__ import annotations

import ctypes
from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike
from vxlite import Array, Handle

from workloads.points import DEPTHS

FORMATS = {
    f"{name}x{channels}": (dtype, channels)
    for name, dtype in DEPTHS.items()
    for channels in (1, 3, 4)
}


def their_filter(
    bench: Bench, function: str, image: Array, mask: Array, output: Array
) -> partial[object]:
    """OpenCV's median always replicates."""
    if function == "median":
        return partial(cv2.medianBlur, image, len(mask), output)
    peer = cv2.dilate if function == "dilate" else cv2.erode
    return partial(peer, image, mask, output, borderType=bench.border.opencv, borderValue=(0,) * 4)


def agreement(bench: Bench, function: str, size: int, ours: Array, theirs: Array) -> float:
    if function == "median":
        ours, theirs = bench.inside(ours, size // 2), bench.inside(theirs, size // 2)
    return share_within(ours, theirs)


def our_call(function: str, size: int) -> tuple[str, tuple[int, ...]]:
    """The standard's function where there is one, and the sizes that it takes."""
    if size == 3:
        return f"vx{function.title()}3x3Node", ()
    return f"vxl{function.title()}Node", (size,) if function == "median" else (size, size)


def square(bench: Bench, function: str, size: int, dtype: DTypeLike, channels: int) -> Contest:
    image = bench.picture(dtype, channels)
    ours, theirs = zeros(image.shape, dtype), zeros(image.shape, dtype)
    name, sizes = our_call(function, size)
    return Contest(
        bench.node(name, image, *sizes, ours),
        their_filter(bench, function, image, np.ones((size, size), np.uint8), theirs),
        partial(agreement, bench, function, size, ours, theirs),
    )


def square_of_bits(bench: Bench, function: str, size: int) -> Contest:
    """OpenCV keeps a mask in bytes."""
    image = aligned((bench.picture() > 128).astype(np.uint8))
    bits = aligned(np.packbits(image, axis=1, bitorder="little"))
    ours, theirs = zeros(bits.shape), zeros(image.shape)
    source, result = (
        bench.image(plane, format="VX_DF_IMAGE_U1", width=bench.width) for plane in (bits, ours)
    )
    name, sizes = our_call(function, size)
    return Contest(
        bench.node(name, source, *sizes, result),
        their_filter(bench, function, image, np.ones((size, size), np.uint8), theirs),
        lambda: agreement(
            bench, function, size, np.unpackbits(ours, 1, bench.width, "little"), theirs
        ),
    )


def make_mask(bench: Bench, pattern: str, size: int) -> Handle:
    sides = ctypes.c_size_t(size), ctypes.c_size_t(size)
    if pattern != "filled":
        return bench.create("vxCreateMatrixFromPattern", f"VX_PATTERN_{pattern.upper()}", *sides)
    matrix = bench.create("vxCreateMatrix", "VX_TYPE_UINT8", *sides)
    return bench.filled(matrix, "vxCopyMatrix", np.full((size, size), 255, np.uint8))


def non_linear_filter(bench: Bench, function: str, pattern: str, size: int) -> Contest:
    """A "filled" mask is a box that the application may change."""
    image = bench.picture()
    ours, theirs = zeros(image.shape), zeros(image.shape)
    mask = make_mask(bench, pattern, size)
    cells = bench.read(mask, "vxCopyMatrix", np.zeros((size, size), np.uint8))
    choice = f"VX_NONLINEAR_FILTER_{function.upper()}"
    theirs_is = {"median": "median", "max": "dilate", "min": "erode"}[function]
    return Contest(
        bench.node("vxNonLinearFilterNode", choice, image, mask, ours),
        their_filter(bench, theirs_is, image, cells, theirs),
        partial(agreement, bench, function, size, ours, theirs),
    )


WORKLOADS: Workloads = {
    **{
        f"{function} {size} {name}": partial(
            square, function=function, size=size, dtype=dtype, channels=channels
        )
        for function, sizes in (("dilate", (3, 7, 31, 101)), ("erode", (3, 31)), ("median", (3, 5)))
        for size in sizes
        for name, (dtype, channels) in FORMATS.items()
    },
    **{
        f"median {size} u8x1": partial(
            square, function="median", size=size, dtype=np.uint8, channels=1
        )
        for size in (7, 15)
    },
    **{
        f"{function} {size} u1": partial(square_of_bits, function=function, size=size)
        for function, size in (("dilate", 3), ("dilate", 31), ("erode", 3), ("median", 3))
    },
    **{
        f"non_linear_filter {function} {pattern} {size}": partial(
            non_linear_filter, function=function, pattern=pattern, size=size
        )
        for function, patterns in (
            ("median", ("box", "filled")),
            ("min", ("cross", "disk")),
            ("max", ("box", "filled")),
        )
        for pattern in patterns
        for size in (3, 5, 9)
    },
}
