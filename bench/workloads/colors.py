"""Channels and colour conversions."""

from __future__ import annotations

import ctypes
from functools import partial

import cv2
import numpy as np
from contest import Bench, Contest, Workloads, aligned, share_within, zeros
from numpy.typing import DTypeLike
from vxlite import Array, Handle

CODES = {
    ("rgb", "rgbx"): cv2.COLOR_RGB2RGBA,
    ("rgbx", "rgb"): cv2.COLOR_RGBA2RGB,
    ("nv12", "rgb"): cv2.COLOR_YUV2RGB_NV12,
    ("nv12", "rgbx"): cv2.COLOR_YUV2RGBA_NV12,
    ("iyuv", "rgb"): cv2.COLOR_YUV2RGB_IYUV,
    ("uyvy", "rgb"): cv2.COLOR_YUV2RGB_UYVY,
    ("yuyv", "rgbx"): cv2.COLOR_YUV2RGBA_YUYV,
    ("rgb", "iyuv"): cv2.COLOR_RGB2YUV_IYUV,
    ("rgbx", "iyuv"): cv2.COLOR_RGBA2YUV_IYUV,
    ("rgb", "uyvy"): cv2.COLOR_RGB2YUV_UYVY,
}
CHANNELS = {"rgb": 3, "rgbx": 4, "uyvy": 2, "yuyv": 2}


def blank(bench: Bench, layout: str) -> Array:
    """As OpenCV holds it: planes follow each other in one array."""
    if layout in CHANNELS:
        return zeros((bench.height, bench.width, CHANNELS[layout]))
    return zeros((bench.height * 3 // 2, bench.width))


def image_over(bench: Bench, pixels: Array, layout: str) -> Handle:
    luma, chroma = pixels[: bench.height], pixels[bench.height :]
    half = bench.height // 2, bench.width // 2
    planes = (
        [pixels]
        if layout in CHANNELS
        else [luma, chroma.reshape(*half, 2)]
        if layout == "nv12"
        else [luma, *chroma.reshape(2, *half)]
    )
    image = bench.image(*planes, format=f"VX_DF_IMAGE_{layout.upper()}")
    if not layout.startswith("rgb"):
        space = ctypes.c_int32(bench.convert(["VX_COLOR_SPACE_BT601_625"])[0])
        bench.set("Image", image, "VX_IMAGE_SPACE", space)
    return image


def color_convert(bench: Bench, source: str, result: str) -> Contest:
    """OpenCV's YUV has the restricted range, and its U and V are those of one pixel, so the results
    are only alike."""
    bench.make_even()
    photo, pixels = bench.picture(channels=3), blank(bench, source)
    images = [image_over(bench, pixels, source)]
    bench.call("vxuColorConvert", bench.handle, photo, images[0])
    ours, theirs = blank(bench, result), blank(bench, result)
    node = bench.node("vxColorConvertNode", images[0], image_over(bench, ours, result))
    peer = partial(cv2.cvtColor, pixels, CODES[source, result], theirs)
    if source.startswith("rgb") and result.startswith("rgb"):
        return Contest(node, peer, lambda: share_within(ours, theirs))
    return Contest(node, peer, lambda: share_within(ours, theirs, 32), 0.75)


def channel_extract(bench: Bench, dtype: DTypeLike, channels: int) -> Contest:
    image = bench.picture(dtype, channels)
    ours, theirs = (zeros(image.shape[:2], dtype) for _ in range(2))
    node = bench.node("vxChannelExtractNode", image, "VX_CHANNEL_G", ours)
    peer = partial(cv2.extractChannel, image, 1, theirs)
    return Contest(node, peer, lambda: share_within(ours, theirs))


def channel_combine(bench: Bench, dtype: DTypeLike, channels: int) -> Contest:
    image = bench.picture(dtype, channels)
    planes = [aligned(image[..., channel]) for channel in range(channels)]
    ours, theirs = (zeros(image.shape, dtype) for _ in range(2))
    node = bench.node("vxChannelCombineNode", *[*planes, None][:4], ours)
    return Contest(node, partial(cv2.merge, planes, theirs), lambda: share_within(ours, theirs))


INTERLEAVED: dict[str, tuple[DTypeLike, int]] = {
    "rgb": (np.uint8, 3),
    "rgbx": (np.uint8, 4),
    "u16x3": (np.uint16, 3),
    "f32x3": (np.float32, 3),
}

WORKLOADS: Workloads = {
    **{f"color_convert {a} to {b}": partial(color_convert, source=a, result=b) for a, b in CODES},
    **{
        f"{job.__name__} {name}": partial(job, dtype=dtype, channels=channels)
        for job in (channel_extract, channel_combine)
        for name, (dtype, channels) in INTERLEAVED.items()
    },
}
