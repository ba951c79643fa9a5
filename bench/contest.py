"""What a workload is made of, and what it is made from."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from constants import constants
from numpy.typing import DTypeLike
from vxlite import Array, Context, Graph, Handle, Library

ROOT = Path(__file__).resolve().parent.parent

# Each one's sample type and channels, as `Bench.picture` takes them.
PHOTO_FORMATS: dict[str, tuple[DTypeLike, int]] = {
    "u8": (np.uint8, 1),
    "rgb": (np.uint8, 3),
    "rgbx": (np.uint8, 4),
    "u16": (np.uint16, 1),
    "u16x3": (np.uint16, 3),
    "u16x4": (np.uint16, 4),
    "f32": (np.float32, 1),
    "f32x3": (np.float32, 3),
    "f32x4": (np.float32, 4),
}


@dataclass
class Ours:
    """One job in vxlite: as a verified graph and, where there is one, as a vxu call."""

    graph: Callable[[], object]
    immediate: Callable[[], object] | None = None


@dataclass
class Rival:
    """The same job in Halide."""

    # Gives the name of the fastest schedule and the job, after tuning afresh if it is told to.
    fastest: Callable[[bool], tuple[str, Callable[[], object]]]
    is_right: Callable[[], bool]


@dataclass
class Contest:
    ours: Ours
    peer: Callable[[], object]
    # The share of the two results that agree, once both have run, and the least that is right.
    agreement: Callable[[], float]
    required: float = 1
    halide: Rival | None = None


def zeros(shape: Sequence[int], dtype: DTypeLike = np.uint8) -> Array:
    """They start on a cache line, as both libraries' own images do."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(shape)


def aligned(values: Array) -> Array:
    copy = zeros(values.shape, values.dtype)
    copy[:] = values
    return copy


def share_within(ours: Array, theirs: Array, tolerance: float = 0) -> float:
    return float(np.mean(np.abs(ours.astype(np.float64) - theirs) <= tolerance))


def tile(photo: Array, width: int, height: int) -> Array:
    """The photograph mirrored out to that size: enlarging it would blur its detail."""
    padding = ((0, max(0, height - photo.shape[0])), (0, max(0, width - photo.shape[1])), (0, 0))
    return np.pad(photo, padding[: photo.ndim], "symmetric")[:height, :width]


class Bench(Context):
    """A context, and inputs of one size. `photos` is a stereo pair in RGB, or None for noise."""

    def __init__(
        self, library: Library, width: int, height: int, photos: Sequence[Array] | None
    ) -> None:
        super().__init__(library)
        self.width, self.height, self.photos = width, height, photos

    def picture(self, dtype: DTypeLike = np.uint8, channels: int = 1, which: int = 0) -> Array:
        """One of two inputs, over the type's range: a float's is 0 to 1."""
        if self.photos:
            rgb = np.ascontiguousarray(tile(self.photos[which], self.width, self.height))
        else:
            shape = (self.height, self.width, 3)
            rgb = np.random.default_rng(which).integers(0, 256, shape, np.uint8)
        grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) if self.photos else rgb[..., 0]
        values = grey if channels == 1 else np.dstack([rgb, grey])[..., :channels]
        if np.dtype(dtype).kind == "f":
            return aligned((values / 255).astype(dtype))
        limits = np.iinfo(np.dtype(dtype).name)
        step = (limits.max - limits.min) // 255
        return aligned((values.astype(np.int64) * step + limits.min).astype(dtype))

    def yaml(
        self,
        path: str,
        objects: Mapping[str, Array | Handle | Path | None],
        params: Mapping[str, object],
    ) -> Graph:
        return Graph(self, ROOT / path, objects, params)

    def node(
        self,
        function: str,
        *arguments: object,
        border: str = "VX_BORDER_REPLICATE",
        immediate: Sequence[Any] | None = None,
    ) -> Ours:
        """A graph of one node, with its arguments as `Context.call` takes them. For "vxAddNode"
        it also finds vxuAdd. `immediate` is that function's name and arguments, if they differ."""
        converted = self.convert(arguments)
        graph = self.create("vxCreateGraph")
        node = self.checked(self.function(function, Handle)(graph, *converted))
        mode = (ctypes.c_int32 * 5)(constants()[border])
        size = ctypes.c_size_t(ctypes.sizeof(mode))
        self.call("vxSetNodeAttribute", node, "VX_NODE_BORDER", mode, size)
        self.call("vxSetContextAttribute", self.handle, "VX_CONTEXT_IMMEDIATE_BORDER", mode, size)
        self.call("vxVerifyGraph", graph)
        name, *rest = immediate or ("vxu" + function[2:].removesuffix("Node"), *converted)
        ours = Ours(self.repeatable("vxProcessGraph", graph))
        if immediate or hasattr(self.library.core, name):
            ours.immediate = self.repeatable(name, self.handle, *rest)
        return ours

    def repeatable(self, function: str, *arguments: object) -> Callable[[], object]:
        """A call that has worked once, with as little Python around it as OpenCV's have."""
        converted = self.convert(arguments)
        self.call(function, *converted)
        return partial(self.function(function), *converted)


Workloads = dict[str, Callable[[Bench], Contest]]
