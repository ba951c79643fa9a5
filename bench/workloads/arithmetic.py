"""The nodes that combine two images pixel by pixel, and not and phase."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike
from vxlite import Array

SATURATE = "VX_CONVERT_POLICY_SATURATE"
DEPTHS = {"u8": np.uint8, "s16": np.int16}


def pair(bench: Bench, dtype: DTypeLike = np.uint8) -> list[Array]:
    return [bench.picture(dtype, which=which) for which in range(2)]


def binary(
    bench: Bench, name: str, peer: Callable[..., object], dtype: DTypeLike, *settings: str
) -> Contest:
    a, b = pair(bench, dtype)
    ours, theirs = zeros(a.shape, dtype), zeros(a.shape, dtype)
    keys = f"input1 input2 {'_ ' * len(settings)}output"
    node = bench.node(f"vx{name}Node", a, b, *settings, ours, keys=keys)
    return Contest(node, partial(peer, a, b, theirs), lambda: share_within(ours, theirs))


def widening_add(bench: Bench) -> Contest:
    a, b = pair(bench)
    ours, theirs = zeros(a.shape, np.int16), zeros(a.shape, np.int16)
    node = bench.node("vxAddNode", a, b, SATURATE, ours)
    peer = partial(cv2.add, a, b, theirs, dtype=cv2.CV_16S)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def multiply(bench: Bench, source: DTypeLike, result: DTypeLike, scale: float) -> Contest:
    """OpenCV multiplies in floats, and so may be off by one."""
    a, b = pair(bench, source)
    ours, theirs = zeros(a.shape, result), zeros(a.shape, result)
    rest = SATURATE, "VX_ROUND_POLICY_TO_NEAREST_EVEN", ours
    factor = bench.scalar(np.float32(scale))
    immediate = "vxuMultiply", a, b, scale, *rest
    node = bench.node("vxMultiplyNode", a, b, factor, *rest, immediate=immediate)
    depth = cv2.CV_8U if result == np.uint8 else cv2.CV_16S
    peer = partial(cv2.multiply, a, b, theirs, scale, depth)
    return Contest(node, peer, lambda: share_within(ours, theirs, 1))


def invert(bench: Bench) -> Contest:
    image = bench.picture()
    ours, theirs = zeros(image.shape), zeros(image.shape)
    node = bench.node("vxNotNode", image, ours)
    peer = partial(cv2.bitwise_not, image, theirs)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def and_u1(bench: Bench) -> Contest:
    """OpenCV has no 1-bit images, and is given masks of bytes."""
    masks = [aligned((image > 127) * np.uint8(255)) for image in pair(bench)]
    bits = [aligned(np.packbits(mask, axis=1, bitorder="little")) for mask in masks]
    ours, theirs = zeros(bits[0].shape), zeros(masks[0].shape)
    images = [bench.image(b, format="VX_DF_IMAGE_U1", width=bench.width) for b in (*bits, ours)]
    return Contest(
        bench.node("vxAndNode", *images),
        partial(cv2.bitwise_and, *masks, theirs),
        lambda: share_within(ours, np.packbits(theirs, axis=1, bitorder="little")),
    )


def weighted_average(bench: Bench) -> Contest:
    """OpenCV rounds to nearest, where the standard rounds down."""
    a, b = pair(bench)
    ours, theirs = zeros(a.shape), zeros(a.shape)
    node = bench.node("vxWeightedAverageNode", a, bench.scalar(np.float32(0.3)), b, ours)
    peer = partial(cv2.addWeighted, a, 0.3, b, 0.7, 0, theirs)
    return Contest(node, peer, lambda: share_within(ours, theirs, 1))


def phase(bench: Bench) -> Contest:
    """OpenCV has it only for floats, and is given those."""
    gradients = [aligned(gradient) for gradient in cv2.spatialGradient(bench.picture())]
    gx, gy = (aligned(gradient.astype(np.float32)) for gradient in gradients)
    ours, theirs = zeros(gx.shape), zeros(gx.shape, np.float32)

    def agreement() -> float:
        difference = (ours - theirs * 128 / np.pi + 128) % 256 - 128
        return share_within(difference, np.zeros(1), 0.6)

    node = bench.node("vxPhaseNode", *gradients, ours)
    return Contest(node, partial(cv2.phase, gx, gy, theirs), agreement)


def workload(
    name: str, peer: Callable[..., object], dtype: DTypeLike, *settings: str
) -> Callable[[Bench], Contest]:
    return lambda bench: binary(bench, name, peer, dtype, *settings)


WORKLOADS: Workloads = {
    **{f"add {d}": workload("Add", cv2.add, t, SATURATE) for d, t in DEPTHS.items()},
    "add u8 to s16": widening_add,
    **{f"subtract {d}": workload("Subtract", cv2.subtract, t, SATURATE) for d, t in DEPTHS.items()},
    **{f"abs_diff {d}": workload("AbsDiff", cv2.absdiff, t) for d, t in DEPTHS.items()},
    **{f"min {d}": workload("Min", cv2.min, t) for d, t in DEPTHS.items()},
    **{f"max {d}": workload("Max", cv2.max, t) for d, t in DEPTHS.items()},
    "and u8": workload("And", cv2.bitwise_and, np.uint8),
    "and u1": and_u1,
    "or u8": workload("Or", cv2.bitwise_or, np.uint8),
    "xor u8": workload("Xor", cv2.bitwise_xor, np.uint8),
    "not u8": invert,
    "multiply u8": partial(multiply, source=np.uint8, result=np.uint8, scale=1.0),
    "multiply u8 by 1/255": partial(multiply, source=np.uint8, result=np.uint8, scale=1 / 255),
    "multiply u8 by 0.003": partial(multiply, source=np.uint8, result=np.uint8, scale=0.003),
    "multiply u8 to s16": partial(multiply, source=np.uint8, result=np.int16, scale=0.5),
    "multiply s16": partial(multiply, source=np.int16, result=np.int16, scale=1.0),
    "multiply s16 by 2^-15": partial(multiply, source=np.int16, result=np.int16, scale=2**-15),
    "multiply s16 by 1/255": partial(multiply, source=np.int16, result=np.int16, scale=1 / 255),
    "multiply s16 by 0.0001": partial(multiply, source=np.int16, result=np.int16, scale=1e-4),
    "weighted_average": weighted_average,
    "phase": phase,
}
