"""What a workload is made of, and what it is made from."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from command import Command, command_for, one_node
from constants import constants
from numpy.typing import DTypeLike
from ops import op_of, takes_border
from pictures import Pictures
from pictures import tile as tile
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


@dataclass(frozen=True)
class Border:
    ours: str
    opencv: int
    # The mode of `np.pad`.
    numpy: Literal["constant", "edge", "reflect"]


BORDERS = {
    "constant": Border("VX_BORDER_CONSTANT", cv2.BORDER_CONSTANT, "constant"),
    "replicate": Border("VX_BORDER_REPLICATE", cv2.BORDER_REPLICATE, "edge"),
    "mirror": Border("VXL_BORDER_MIRROR", cv2.BORDER_REFLECT_101, "reflect"),
    "undefined": Border("VX_BORDER_UNDEFINED", cv2.BORDER_REPLICATE, "edge"),
}


class NotApplicableError(Exception):
    """The workload has no meaning at this size, or with this border."""


@dataclass
class Ours:
    """One job in vxlite: as a verified graph and, where there is one, as a vxu call."""

    graph: Callable[[], object]
    immediate: Callable[[], object] | None = None
    # If it is a single node.
    op: str = ""
    # In its inputs and outputs.
    bytes: int = 0
    command: Command | None = None

    def __post_init__(self) -> None:
        if isinstance(graph := self.graph, Graph):
            self.graph = graph.process
            self.bytes = graph.context.bytes_of(graph.handles.values())
            self.command = command_for(graph)


@dataclass
class Rival:
    """The same job in Halide."""

    # Gives the name of the fastest schedule and the job, after tuning afresh if it is told to.
    fastest: Callable[[bool], tuple[str, Callable[[], object]]]
    is_right: Callable[[], bool]


@dataclass
class Contest:
    ours: Ours
    # In OpenCV, if it has anything like it.
    peer: Callable[[], object] | None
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
    if ours.dtype == theirs.dtype and ours.dtype.char in "BHhf" and ours.shape == theirs.shape:
        distances = cv2.absdiff(ours.reshape(1, -1), theirs.reshape(1, -1))
    else:
        distances = np.abs(
            np.subtract(ours, theirs, dtype=np.result_type(ours, theirs, np.float32))
        )
    limit = tolerance if distances.dtype.kind == "f" else int(tolerance)
    return np.count_nonzero(distances <= limit) / distances.size


class Bench(Context):
    """A context, and inputs of one size. A `border` replaces each workload's usual one."""

    def __init__(self, library: Library, pictures: Pictures, border: str, threads: int) -> None:
        super().__init__(library)
        self.pictures, self.photos = pictures, pictures.photos
        self.width, self.height = pictures.width, pictures.height
        self.forced_border = border
        self.usually("replicate")
        if threads:
            self.set("Context", self.handle, "VXL_CONTEXT_THREADS", ctypes.c_uint32(threads))

    def make_even(self) -> None:
        self.width -= self.width % 2
        self.height -= self.height % 2

    def usually(self, border: str) -> None:
        """Sets the workload's usual border."""
        self.border_name = self.forced_border or border
        self.border = BORDERS[self.border_name]

    def inside(self, image: Array, frame: int) -> Array:
        """For a peer that has only the usual border: the part where no other border shows."""
        return image[frame:-frame, frame:-frame] if self.forced_border else image

    def picture(self, dtype: DTypeLike = np.uint8, channels: int = 1, which: int = 0) -> Array:
        """One of two inputs, over the type's range: a float's is 0 to 1."""
        return aligned(self.pictures.get(dtype, channels, which)[: self.height, : self.width])

    def yaml(
        self,
        path: str,
        objects: Mapping[str, Array | Handle | Path | None],
        params: Mapping[str, object],
    ) -> Graph:
        if self.forced_border:
            raise NotApplicableError
        return Graph(self, ROOT / path, objects, params)

    def node(
        self,
        function: str,
        *arguments: object,
        immediate: Sequence[Any] | None = None,
        keys: str = "",
    ) -> Ours:
        """A graph of one node, with its arguments as `Context.call` takes them. For "vxAddNode"
        it also finds vxuAdd. `immediate` is that function's name and arguments, if they differ.
        With the arguments' `keys` in YAML, or _ for a default, the command can run it too."""
        op = op_of(function)
        if self.forced_border and not takes_border(op):
            raise NotApplicableError
        converted = self.convert(arguments)
        graph = self.create("vxCreateGraph")
        node = self.checked(self.function(function, Handle)(graph, *converted))
        mode = (ctypes.c_int32 * 5)(constants()[self.border.ours])
        self.set("Node", node, "VX_NODE_BORDER", mode)
        self.set("Context", self.handle, "VX_CONTEXT_IMMEDIATE_BORDER", mode)
        self.call("vxVerifyGraph", graph)
        name, *rest = immediate or ("vxu" + function[2:].removesuffix("Node"), *converted)
        ours = Ours(self.repeatable("vxProcessGraph", graph), None, op, self.bytes_of(converted))
        if immediate or hasattr(self.library.core, name):
            ours.immediate = self.repeatable(name, self.handle, *rest)
        if keys:
            pairs = zip(keys.split(), arguments, strict=True)
            ours.command = one_node(op, self.border_name, {k: v for k, v in pairs if k != "_"})
        return ours

    def repeatable(self, function: str, *arguments: object) -> Callable[[], object]:
        """A call with as little Python around it as OpenCV's have."""
        return partial(self.function(function), *self.convert(arguments))


Workloads = dict[str, Callable[[Bench], Contest]]
