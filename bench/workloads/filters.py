"""Smoothing, and filters whose weights the application chooses."""

from __future__ import annotations

import ctypes
from ctypes import c_size_t
from functools import partial

import cv2
import numpy as np
from contest import Bench, Border, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike
from vxlite import Array

DEPTHS: dict[str, DTypeLike] = {"u8": np.uint8, "u16": np.uint16, "f32": np.float32}
FORMATS = {
    f"{name}x{channels}": (dtype, channels)
    for name, dtype in DEPTHS.items()
    for channels in (1, 3, 4)
}


def outputs(image: Array) -> tuple[Array, Array]:
    return zeros(image.shape, image.dtype), zeros(image.shape, image.dtype)


def close(ours: Array, theirs: Array) -> float:
    return share_within(ours, theirs, 1e-5 if ours.dtype.kind == "f" else 1)


def box3x3(bench: Bench) -> Contest:
    image = bench.picture()
    ours, theirs = outputs(image)
    peer = partial(cv2.blur, image, (3, 3), theirs, borderType=bench.border.opencv)
    return Contest(
        bench.node("vxBox3x3Node", image, ours, keys="input output"),
        peer,
        partial(close, ours, theirs),
    )


def gaussian3x3(bench: Bench) -> Contest:
    image = bench.picture()
    ours, theirs = outputs(image)
    peer = partial(cv2.GaussianBlur, image, (3, 3), 0, theirs, borderType=bench.border.opencv)
    return Contest(
        bench.node("vxGaussian3x3Node", image, ours, keys="input output"),
        peer,
        partial(close, ours, theirs),
    )


def convolve(bench: Bench, size: int, dtype: DTypeLike) -> Contest:
    image = bench.picture()
    ours, theirs = zeros(image.shape, dtype), zeros(image.shape, dtype)
    weights = np.random.default_rng(0).integers(-4, 9, (size, size), np.int16)
    scale = ctypes.c_uint32(1 << int(weights.sum()).bit_length())
    kernel = bench.create("vxCreateConvolution", c_size_t(size), c_size_t(size))
    bench.filled(kernel, "vxCopyConvolutionCoefficients", weights[::-1, ::-1])
    bench.set("Convolution", kernel, "VX_CONVOLUTION_SCALE", scale)
    depth = cv2.CV_8U if dtype is np.uint8 else cv2.CV_16S
    floats = (weights / scale.value).astype(np.float32)
    return Contest(
        bench.node("vxConvolveNode", image, kernel, ours),
        partial(cv2.filter2D, image, depth, floats, theirs, borderType=bench.border.opencv),
        partial(close, ours, theirs),
    )


def filter2d(bench: Bench, size: int, dtype: DTypeLike, channels: int) -> Contest:
    image = bench.picture(dtype, channels)
    ours, theirs = outputs(image)
    weights = np.random.default_rng(0).uniform(-0.5, 1, (size, size)).astype(np.float32)
    weights /= weights.sum()
    kernel = bench.create("vxCreateMatrix", "VX_TYPE_FLOAT32", c_size_t(size), c_size_t(size))
    return Contest(
        bench.node("vxlFilter2DNode", image, bench.filled(kernel, "vxCopyMatrix", weights), ours),
        partial(cv2.filter2D, image, -1, weights, theirs, borderType=bench.border.opencv),
        partial(close, ours, theirs),
    )


def gaussian(bench: Bench, size: int, dtype: DTypeLike, channels: int) -> Contest:
    image = bench.picture(dtype, channels)
    ours, theirs = outputs(image)
    sigma = 0.15 * size + 0.35
    blur = partial(
        cv2.GaussianBlur, ksize=(size, size), sigmaX=sigma, borderType=bench.border.opencv
    )

    def agreement() -> float:
        # OpenCV's own 16-bit result is up to 1.7 from the exact one.
        return close(ours, blur(image.astype(np.float32)) if dtype is np.uint16 else theirs)

    return Contest(
        bench.node("vxlGaussianNode", image, size, sigma, ours, keys="input size sigma output"),
        partial(blur, image, dst=theirs),
        agreement,
    )


def exact_bilateral(
    border: Border, image: Array, size: int, space: float, values: float, is_round: bool
) -> Array:
    """Of a few rows at the top."""
    radius, rows = size // 2, 4
    pixels = np.atleast_3d(image[: rows + radius + 1]).astype(np.float64)
    padded = np.pad(pixels, ((radius, 0), (radius, radius), (0, 0)), border.numpy)
    sums, totals = np.zeros_like(pixels[:rows]), np.zeros_like(pixels[:rows, :, :1])
    for y, x in np.ndindex(size, size):
        neighbours = padded[y : y + rows, x : x + image.shape[1]]
        distance = (y - radius) ** 2 + (x - radius) ** 2
        squares = np.sum((neighbours - pixels[:rows]) ** 2, axis=2, keepdims=True)
        weights = np.exp(-distance / (2 * space**2) - squares / (2 * values**2))
        weights *= not is_round or distance <= radius**2
        sums += weights * neighbours
        totals += weights
    return np.reshape(sums / totals, image[:rows].shape)


def bilateral(
    bench: Bench, size: int, dtype: DTypeLike, channels: int, on_tensors: bool = False
) -> Contest:
    """OpenCV's window is round, as the tensors' is: about half of our images' square one. It has
    neither 16 bits nor 4 channels, and is given floats, and the first 3."""
    image = bench.picture(dtype, channels)
    space, values = 3.0, 20.0 * {np.uint16: 257, np.float32: 1 / 255}.get(image.dtype.type, 1)
    if image.dtype == np.int16:
        image //= 257
    ours = zeros(image.shape, dtype)
    given = image[..., :3] if channels == 4 else image
    given = aligned(given if dtype is np.uint8 else given.astype(np.float32))
    theirs = zeros(given.shape, given.dtype)
    if on_tensors:
        source, result = bench.tensor(image), bench.tensor(ours)
        node = bench.node("vxBilateralFilterNode", source, size, space, values, result)
    else:
        node = bench.node("vxlBilateralNode", image, size, space, values, ours)
    exact = exact_bilateral(bench.border, image, size, space, values, on_tensors)
    return Contest(
        node,
        partial(cv2.bilateralFilter, given, size, values, space, theirs, bench.border.opencv),
        lambda: close(ours[: len(exact)], exact),
    )


def sobel_f32(bench: Bench, size: int) -> Contest:
    image = bench.picture(np.float32)
    ours, theirs = outputs(image), outputs(image)

    def peer() -> None:
        cv2.Sobel(image, -1, 1, 0, theirs[0], size, borderType=bench.border.opencv)
        cv2.Sobel(image, -1, 0, 1, theirs[1], size, borderType=bench.border.opencv)

    node = bench.node("vxlSobelNode", image, size, *ours)
    return Contest(node, peer, lambda: share_within(np.stack(ours), np.stack(theirs), 1e-3))


WORKLOADS: Workloads = {
    "box3x3": box3x3,
    "gaussian3x3": gaussian3x3,
    **{
        f"convolve {size}x{size} to {name}": partial(convolve, size=size, dtype=dtype)
        for size in (3, 5, 9, 15)
        for name, dtype in (("u8", np.uint8), ("s16", np.int16))
    },
    # Every format at the usual size, and each depth at the others.
    **{
        f"{job.__name__} {size}x{size} {name}": partial(
            job, size=size, dtype=dtype, channels=channels
        )
        for job, usual, others in (
            (gaussian, 7, (3, 15, 31)),
            (filter2d, 5, (3, 11, 31)),
            (bilateral, 5, (3, 9)),
        )
        for size in (usual, *others)
        for name, (dtype, channels) in FORMATS.items()
        if size == usual or channels == 1
    },
    **{
        f"bilateral_filter {size}x{size} {name}": partial(
            bilateral, size=size, dtype=dtype, channels=1, on_tensors=True
        )
        for size in (5, 9)
        for name, dtype in (("u8", np.uint8), ("s16", np.int16))
    },
    **{f"sobel {size}x{size} f32": partial(sobel_f32, size=size) for size in (3, 5, 7)},
}
