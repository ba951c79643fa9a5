"""Gray, depths, thresholds and tables, and the statistics of an image."""

from __future__ import annotations

import ctypes
from functools import partial
from itertools import permutations

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike
from vxlite import FORMATS

DEPTHS: dict[str, DTypeLike] = {"u8": np.uint8, "u16": np.uint16, "f32": np.float32}
ALL_DEPTHS = {**DEPTHS, "s16": np.int16}
CV_DEPTHS = {"uint8": cv2.CV_8U, "uint16": cv2.CV_16U, "float32": cv2.CV_32F}


def gray(bench: Bench, dtype: DTypeLike, channels: int) -> Contest:
    image = bench.picture(dtype, channels)
    ours, theirs = (zeros(image.shape[:2], dtype) for _ in range(2))
    code = cv2.COLOR_RGB2GRAY if channels == 3 else cv2.COLOR_RGBA2GRAY
    # OpenCV's weights have 14 or 15 bits.
    tolerance = 1e-6 if dtype is np.float32 else 1 if dtype is np.uint8 else 3
    return Contest(
        bench.node("vxlGrayNode", image, ours, keys="input output"),
        partial(cv2.cvtColor, image, code, theirs),
        lambda: share_within(ours, theirs, tolerance),
    )


def convert(bench: Bench, source: DTypeLike, result: DTypeLike) -> Contest:
    """Python has no convertTo. Each peer is the fastest function that does its work."""
    image = bench.picture(source)
    ours, theirs = (zeros(image.shape, result) for _ in range(2))
    ranges = {np.uint8: 255, np.uint16: 65535, np.float32: 1}
    scale = ranges[np.dtype(result).type] / ranges[np.dtype(source).type]
    depth = CV_DEPTHS[np.dtype(result).name]
    peer = (
        partial(cv2.convertScaleAbs, image, theirs, scale)
        if result is np.uint8
        else partial(cv2.addWeighted, image, scale, image, 0, 0, theirs, depth)
    )
    node = bench.node("vxlConvertNode", image, scale, 0.0, ours)
    tolerance = 1e-6 if result is np.float32 else 1
    return Contest(node, peer, lambda: share_within(ours, theirs, tolerance))


def convert_depth(bench: Bench, widens: bool) -> Contest:
    image = bench.picture() if widens else aligned(bench.picture().astype(np.int16) * 4)
    ours, theirs = (zeros(image.shape, np.int16 if widens else np.uint8) for _ in range(2))
    arguments = image, ours, "VX_CONVERT_POLICY_SATURATE"
    shift = 1 if widens else 2
    node = bench.node(
        "vxConvertDepthNode",
        *arguments,
        bench.scalar(np.int32(shift)),
        immediate=("vxuConvertDepth", *arguments, shift),
    )
    peer = (
        partial(cv2.add, image, image, theirs, dtype=cv2.CV_16S)
        if widens
        else partial(cv2.convertScaleAbs, image, theirs, 0.25)
    )
    return Contest(node, peer, lambda: share_within(ours, theirs))


def threshold(bench: Bench, dtype: DTypeLike, is_range: bool) -> Contest:
    """OpenCV's threshold keeps the depth, so a deeper image's mask comes from inRange."""
    image = bench.picture(dtype)
    ours, theirs = zeros(image.shape), zeros(image.shape)
    bounds = np.percentile(image[::16], [40, 70, 100], method="nearest").astype(dtype)
    kind = "VX_THRESHOLD_TYPE_RANGE" if is_range else "VX_THRESHOLD_TYPE_BINARY"
    formats = FORMATS[image.dtype.name, 1], "VX_DF_IMAGE_U8"
    rule = bench.create("vxCreateThresholdForImage", kind, *formats)
    values = [np.full(16, bound).ctypes for bound in bounds[: 1 + is_range]]
    copy = "vxCopyThresholdRange" if is_range else "vxCopyThresholdValue"
    bench.call(copy, rule, *values, "VX_WRITE_ONLY", "VX_MEMORY_TYPE_HOST")
    low, high = float(bounds[0]), float(bounds[1])
    if not is_range:
        low, high = low + (1e-4 if dtype is np.float32 else 1), float(image.max())
    peer = (
        partial(cv2.threshold, image, low - 1, 255, cv2.THRESH_BINARY, theirs)
        if dtype is np.uint8 and not is_range
        else partial(cv2.inRange, image, np.array([low]), np.array([high]), theirs)
    )
    node = bench.node("vxThresholdNode", image, rule, ours)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def table_lookup(bench: Bench, dtype: DTypeLike) -> Contest:
    image = bench.picture(dtype)
    limits = np.iinfo(image.dtype.name)
    count = limits.max - limits.min + 1
    entries = np.random.default_rng(0).integers(limits.min, limits.max, count).astype(dtype)
    kind = f"VX_TYPE_{image.dtype.name.upper()}"
    lut = bench.filled(
        bench.create("vxCreateLUT", kind, ctypes.c_size_t(count)), "vxCopyLUT", entries
    )
    ours, theirs = zeros(image.shape, dtype), zeros(image.shape, dtype)
    # OpenCV takes a pixel's bits as the index.
    peer = partial(cv2.LUT, image, np.roll(entries, limits.min), theirs)
    node = bench.node("vxTableLookupNode", image, lut, ours)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def histogram(bench: Bench, dtype: DTypeLike) -> Contest:
    image = bench.picture(dtype)
    end = 256 if dtype is np.uint8 else 65536 if dtype is np.uint16 else 2
    distribution = bench.create("vxCreateDistribution", ctypes.c_size_t(256), 0, end)
    if dtype is np.float32:
        image *= 255.0 / 128

    def peer() -> np.ndarray:
        return cv2.calcHist([image], [0], None, [256], [0, end])

    def agreement() -> float:
        ours = np.zeros(256, np.uint32)
        address = ctypes.c_void_p(ours.ctypes.data)
        bench.call(
            "vxCopyDistribution", distribution, address, "VX_READ_ONLY", "VX_MEMORY_TYPE_HOST"
        )
        return share_within(ours, peer().ravel())

    return Contest(bench.node("vxHistogramNode", image, distribution), peer, agreement)


def mean_std_dev(bench: Bench, dtype: DTypeLike) -> Contest:
    image = bench.picture(dtype)
    scalars = [bench.create("vxCreateScalar", "VX_TYPE_FLOAT32", None) for _ in range(2)]
    ours = np.zeros(2, np.float32)
    places = [ctypes.c_void_p(ours[i:].ctypes.data) for i in range(2)]
    node = bench.node(
        "vxMeanStdDevNode", image, *scalars, immediate=("vxuMeanStdDev", image, *places)
    )
    peer = partial(cv2.meanStdDev, image)
    return Contest(node, peer, lambda: float(np.allclose(ours, np.ravel(peer()), rtol=1e-6)))


def min_max_loc(bench: Bench, dtype: DTypeLike, locations: bool) -> Contest:
    """OpenCV gives the first location of each."""
    image = bench.picture(dtype)
    values = [bench.scalar(image[0, 0]) for _ in range(2)]
    one = ctypes.c_size_t(1)
    lists = [bench.create("vxCreateArray", "VX_TYPE_COORDINATES2D", one) for _ in range(2)]
    peer = partial(cv2.minMaxLoc, image)

    def agreement() -> float:
        ours = [bench.read(value, "vxCopyScalar", np.zeros(1, dtype))[0] for value in values]
        for array in lists if locations else []:
            x, y = bench.items(array, np.dtype("u4,u4"))[0]
            ours.append(image[y, x])
        return float(ours == [*peer()[:2]] * (1 + locations))

    rest = [*lists, None, None] if locations else [None] * 4
    return Contest(bench.node("vxMinMaxLocNode", image, *values, *rest), peer, agreement)


def equalize_histogram(bench: Bench) -> Contest:
    image = bench.picture()
    ours, theirs = zeros(image.shape), zeros(image.shape)
    node = bench.node("vxEqualizeHistNode", image, ours, keys="input output")
    peer = partial(cv2.equalizeHist, image, theirs)
    return Contest(node, peer, lambda: share_within(ours, theirs, 1))


def integral_image(bench: Bench) -> Contest:
    image = bench.picture()
    ours = zeros(image.shape, np.uint32)
    theirs = zeros((bench.height + 1, bench.width + 1), np.int32)
    node = bench.node("vxIntegralImageNode", image, ours)
    peer = partial(cv2.integral, image, theirs, cv2.CV_32S)
    return Contest(node, peer, lambda: share_within(ours.view(np.int32), theirs[1:, 1:]))


WORKLOADS: Workloads = {
    **{
        f"gray {name}x{channels}": partial(gray, dtype=dtype, channels=channels)
        for name, dtype in DEPTHS.items()
        for channels in (3, 4)
    },
    **{
        f"convert {a} to {b}": partial(convert, source=DEPTHS[a], result=DEPTHS[b])
        for a, b in permutations(DEPTHS, 2)
    },
    "convert_depth u8 to s16": partial(convert_depth, widens=True),
    "convert_depth s16 to u8": partial(convert_depth, widens=False),
    **{
        f"threshold {name}": partial(threshold, dtype=dtype, is_range=False)
        for name, dtype in ALL_DEPTHS.items()
    },
    "threshold u8 range": partial(threshold, dtype=np.uint8, is_range=True),
    "table_lookup u8": partial(table_lookup, dtype=np.uint8),
    "table_lookup s16": partial(table_lookup, dtype=np.int16),
    **{
        f"min_max_loc {name} {kind}": partial(min_max_loc, dtype=dtype, locations=kind != "values")
        for name, dtype in ALL_DEPTHS.items()
        for kind in ("values", "locations")
    },
    "equalize_histogram": equalize_histogram,
    "integral_image": integral_image,
    **{f"histogram {name}": partial(histogram, dtype=dtype) for name, dtype in DEPTHS.items()},
    **{
        f"mean_std_dev {name}": partial(mean_std_dev, dtype=dtype) for name, dtype in DEPTHS.items()
    },
}
