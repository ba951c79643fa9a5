"""The tensor nodes, copy, select and scalar_operation, on tensors of the image's size."""

from __future__ import annotations

from ctypes import c_int32, c_size_t
from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike

SATURATE = "VX_CONVERT_POLICY_SATURATE"
TYPES = {"u8": np.uint8, "s8": np.int8, "q7.8": np.int16}


def add(bench: Bench, dtype: DTypeLike) -> Contest:
    a, b = (bench.picture(dtype, which=which) for which in range(2))
    ours, theirs = zeros(a.shape, dtype), zeros(a.shape, dtype)
    inputs = bench.tensor(a), bench.tensor(b)
    node = bench.node("vxTensorAddNode", *inputs, SATURATE, bench.tensor(ours))
    return Contest(node, partial(cv2.add, a, b, theirs), lambda: share_within(ours, theirs))


def subtract_color(bench: Bench) -> Contest:
    """One colour, broadcast over the pixels."""
    image, color = bench.picture(channels=3), aligned(np.array([12, 34, 56], np.uint8))
    ours, theirs = zeros(image.shape), zeros(image.shape)
    inputs = bench.tensor(image), bench.tensor(color)
    node = bench.node("vxTensorSubtractNode", *inputs, SATURATE, bench.tensor(ours))
    peer = partial(cv2.subtract, image, np.array([12.0, 34, 56, 0]), theirs)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def multiply(bench: Bench) -> Contest:
    a, b = (aligned(bench.picture(np.int16, which=which) // 16) for which in range(2))
    ours, theirs = zeros(a.shape, np.int16), zeros(a.shape, np.int16)
    inputs = bench.tensor(a), bench.tensor(b), bench.scalar(np.float32(1))
    policies = SATURATE, "VX_ROUND_POLICY_TO_NEAREST_EVEN"
    node = bench.node("vxTensorMultiplyNode", *inputs, *policies, bench.tensor(ours))
    peer = partial(cv2.multiply, a, b, theirs, 1 / 256)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def table_lookup(bench: Bench) -> Contest:
    image, table = bench.picture(), np.random.default_rng(0).integers(0, 256, 256, np.uint8)
    ours, theirs = zeros(image.shape), zeros(image.shape)
    empty = bench.create("vxCreateLUT", "VX_TYPE_UINT8", c_size_t(256))
    lut = bench.filled(empty, "vxCopyLUT", table)
    node = bench.node("vxTensorTableLookupNode", bench.tensor(image), lut, bench.tensor(ours))
    return Contest(node, partial(cv2.LUT, image, table, theirs), lambda: share_within(ours, theirs))


def convert_depth(bench: Bench) -> Contest:
    """OpenCV rounds to nearest, where the standard rounds toward zero."""
    values = aligned(bench.picture().astype(np.int16) * 128)
    ours, theirs = zeros(values.shape), zeros(values.shape)
    numbers = bench.scalar(np.float32(0.6)), bench.scalar(np.float32(0))
    arguments = bench.tensor(values), SATURATE, *numbers, bench.tensor(ours)
    peer = partial(cv2.convertScaleAbs, values, theirs, 1 / 256 / 0.6)
    node = bench.node("vxTensorConvertDepthNode", *arguments)
    return Contest(node, peer, lambda: share_within(ours, theirs, 1))


def transpose(bench: Bench, dtype: DTypeLike) -> Contest:
    image = bench.picture(dtype)
    ours, theirs = zeros(image.T.shape, dtype), zeros(image.T.shape, dtype)
    tensors = bench.tensor(image), bench.tensor(ours)
    node = bench.node("vxTensorTransposeNode", *tensors, c_size_t(0), c_size_t(1))
    return Contest(node, partial(cv2.transpose, image, theirs), lambda: share_within(ours, theirs))


def matrix_multiply(bench: Bench, dtype: DTypeLike, largest: int, transposed: bool) -> Contest:
    """A third of the image's size, by a square. OpenCV has it only for floats, and is given
    those."""
    rows, side = bench.height // 3, bench.width // 3
    random = np.random.default_rng(0)
    limits = np.iinfo(np.dtype(dtype).name)
    a, b = (
        aligned(random.integers(max(-largest, limits.min), largest + 1, shape).astype(dtype))
        for shape in ((rows, side), (side, side))
    )
    ours, theirs = zeros(a.shape, dtype), zeros(a.shape, np.float32)
    inputs = bench.tensor(a), bench.tensor(b), None, (c_int32 * 3)(0, transposed, 0)
    node = bench.node("vxTensorMatrixMultiplyNode", *inputs, bench.tensor(ours))
    floats = aligned(a.astype(np.float32)), aligned(b.astype(np.float32))
    unit, flags = 1 / 256 if dtype == np.int16 else 1, cv2.GEMM_2_T * transposed
    peer = partial(cv2.gemm, *floats, unit, np.zeros(0, np.float32), 0, theirs, flags)
    slack = 1 + largest**2 * unit * 2e-5
    return Contest(
        node, peer, lambda: share_within(ours, theirs.clip(limits.min, limits.max), slack)
    )


def copy(bench: Bench, selects: bool) -> Contest:
    image = bench.picture()
    ours, theirs = zeros(image.shape), zeros(image.shape)
    if selects:
        condition = bench.create("vxCreateScalar", "VX_TYPE_BOOL", (c_int32 * 1)(1))
        node = bench.node("vxSelectNode", condition, image, bench.picture(which=1), ours)
        node.bytes -= image.nbytes
    else:
        node = bench.node("vxCopyNode", image, ours)
    return Contest(node, partial(np.copyto, theirs, image), lambda: share_within(ours, theirs))


def scalar_operation(bench: Bench) -> Contest:
    a, b, total = (bench.scalar(np.int32(value)) for value in (2, 3, 0))
    node = bench.node("vxScalarOperationNode", "VX_SCALAR_OP_ADD", a, b, total)
    result = partial(bench.read, total, "vxCopyScalar", np.zeros(1, np.int32))
    return Contest(node, None, lambda: float(result()[0] == 5))


def product(dtype: DTypeLike, largest: int, transposed: bool = False) -> partial[Contest]:
    return partial(matrix_multiply, dtype=dtype, largest=largest, transposed=transposed)


WORKLOADS: Workloads = {
    **{f"add {name}": partial(add, dtype=dtype) for name, dtype in TYPES.items()},
    "subtract a colour": subtract_color,
    "multiply q7.8": multiply,
    "table_lookup u8": table_lookup,
    "convert_depth q7.8 to u8": convert_depth,
    "transpose u8": partial(transpose, dtype=np.uint8),
    "transpose q7.8": partial(transpose, dtype=np.int16),
    "transpose f32": partial(transpose, dtype=np.float32),
    "matrix_multiply s8": product(np.int8, 2),
    "matrix_multiply q7.8": product(np.int16, 512),
    "matrix_multiply q7.8, transposed": product(np.int16, 512, transposed=True),
    "matrix_multiply q7.8, full range": product(np.int16, 32767),
    "copy": partial(copy, selects=False),
    "select": partial(copy, selects=True),
    "scalar_operation": scalar_operation,
}
