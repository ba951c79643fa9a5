"""vxlite's C API through ctypes, with images over NumPy arrays."""

from __future__ import annotations

import ctypes
import itertools
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, c_char_p, c_int32, c_size_t, c_uint16, c_uint32, c_void_p
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from constants import constants
from numpy.typing import NDArray

Array = NDArray[Any]

KEYPOINT = np.dtype(
    {
        "names": ["x", "y", "strength", "scale", "orientation", "tracking_status", "error"],
        "formats": ["i4", "i4", "f4", "f4", "f4", "i4", "f4"],
    }
)
FORMATS = {
    ("uint8", 1): "VX_DF_IMAGE_U8",
    ("uint8", 3): "VX_DF_IMAGE_RGB",
    ("uint8", 4): "VX_DF_IMAGE_RGBX",
    ("uint16", 1): "VX_DF_IMAGE_U16",
    ("uint16", 3): "VXL_DF_IMAGE_U16X3",
    ("uint16", 4): "VXL_DF_IMAGE_U16X4",
    ("int16", 1): "VX_DF_IMAGE_S16",
    ("uint32", 1): "VX_DF_IMAGE_U32",
    ("int32", 1): "VX_DF_IMAGE_S32",
    ("float32", 1): "VXL_DF_IMAGE_F32",
    ("float32", 3): "VXL_DF_IMAGE_F32X3",
    ("float32", 4): "VXL_DF_IMAGE_F32X4",
}


class Handle(c_void_p):
    """Any vx_reference. Unlike a plain c_void_p, it stays a pointer when a function returns it."""


class Addressing(ctypes.Structure):
    """vx_imagepatch_addressing_t."""

    _fields_ = (
        ("dim_x", c_uint32),
        ("dim_y", c_uint32),
        ("stride_x", c_int32),
        ("stride_y", c_int32),
        ("scales_and_step", c_uint32 * 3),
        ("step_and_bits", c_uint16 * 2),
    )


class Binding(ctypes.Structure):
    """vxl_binding_t."""

    _fields_ = (("name", c_char_p), ("object", c_void_p), ("path", c_char_p))


class Setting(ctypes.Structure):
    """vxl_setting_t."""

    _fields_ = (("name", c_char_p), ("value", c_char_p))


class Library:
    """The two shared libraries in a build's lib folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.core = ctypes.CDLL(str(folder / "libvxlite.so"))
        self.yaml = ctypes.CDLL(str(folder / "libvxlite_yaml.so"))
        self.yaml.vxlLoadGraph.restype = self.yaml.vxlGetGraphObject.restype = Handle
        self.core.vxlGetLastError.restype = self.yaml.vxlGetLoadError.restype = c_char_p


class Context:
    """Owns all that is made through it, until it is closed."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.handle: Handle = self.function("vxCreateContext", Handle)()
        self.arrays: list[Array] = []
        # By handle: each image's planes, and the bytes of each image, tensor and pyramid.
        self.planes: dict[int | None, Sequence[Array]] = {}
        self.sizes: dict[int | None, int] = {}
        self.files: list[c_void_p] = []

    def function(self, name: str, result: type = c_int32) -> Any:  # noqa: ANN401
        function = self.library.core[name]
        function.restype = result
        return function

    def convert(self, arguments: Sequence[Any]) -> list[Any]:
        """An array becomes an image, a string the enumerator of that name, and a float a C float.
        A vx_size needs c_size_t, and memory `array.ctypes`."""

        def one(argument: object) -> object:
            if isinstance(argument, np.ndarray):
                return self.image(argument)
            if isinstance(argument, str):
                return constants()[argument]
            return ctypes.c_float(argument) if isinstance(argument, float) else argument

        return [one(argument) for argument in arguments]

    def call(self, name: str, *arguments: object) -> None:
        if self.function(name)(*self.convert(arguments)) != 0:
            raise RuntimeError(f"{name}: {self.library.core.vxlGetLastError().decode()}")

    def set(self, kind: str, handle: Handle, attribute: str, value: Any) -> None:  # noqa: ANN401
        size = c_size_t(ctypes.sizeof(value))
        self.call(f"vxSet{kind}Attribute", handle, attribute, byref(value), size)

    def checked(self, handle: Handle) -> Handle:
        self.call("vxGetStatus", handle)
        return handle

    def create(self, name: str, *arguments: object) -> Handle:
        """Calls a function that takes the context first, and returns an object."""
        return self.checked(self.function(name, Handle)(self.handle, *self.convert(arguments)))

    def image(self, *planes: Array, format: str = "", width: int = 0) -> Handle:
        """Over the arrays' memory. YUV and U1 need their format, and U1 its width."""
        first = planes[0]
        self.arrays += planes
        channels = first.shape[2] if first.ndim == 3 else 1
        layouts = (Addressing * len(planes))(
            *(
                Addressing(width or first.shape[1], first.shape[0], *plane.strides[1::-1])
                for plane in planes
            )
        )
        if format == "VX_DF_IMAGE_U1":
            layouts[0].stride_x = 0
            layouts[0].step_and_bits[1] = 1
        pointers = (c_void_p * len(planes))(*(plane.ctypes.data for plane in planes))
        name = format or FORMATS[first.dtype.name, channels]
        image = self.create(
            "vxCreateImageFromHandle", name, layouts, pointers, "VX_MEMORY_TYPE_HOST"
        )
        self.planes[image.value] = planes
        self.sizes[image.value] = sum(plane.nbytes for plane in planes)
        return image

    def tensor(self, values: Array) -> Handle:
        """Over the array, whose last axis is its first dimension. 16-bit values are Q7.8."""
        self.arrays.append(values)
        dims, strides = ((c_size_t * values.ndim)(*s[::-1]) for s in (values.shape, values.strides))
        kind = f"VX_TYPE_{values.dtype.name.upper()}", 8 if values.dtype == np.int16 else 0
        memory = strides, values.ctypes, "VX_MEMORY_TYPE_HOST"
        tensor = self.create(
            "vxCreateTensorFromHandle", c_size_t(values.ndim), dims, *kind, *memory
        )
        self.sizes[tensor.value] = values.nbytes
        return tensor

    def bytes_of(self, arguments: Iterable[object]) -> int:
        return sum(self.sizes.get(each.value, 0) for each in arguments if isinstance(each, Handle))

    def filled(self, handle: Handle, copy: str, values: Array) -> Handle:
        """Writes all of a matrix, LUT or the like, with its vxCopy... function."""
        memory = np.ascontiguousarray(values)
        self.call(copy, handle, memory.ctypes, "VX_WRITE_ONLY", "VX_MEMORY_TYPE_HOST")
        return handle

    def read(self, handle: Handle, copy: str, into: Array) -> Array:
        self.call(copy, handle, into.ctypes, "VX_READ_ONLY", "VX_MEMORY_TYPE_HOST")
        return into

    def scalar(self, value: np.generic) -> Handle:
        kind = f"VX_TYPE_{value.dtype.name.upper()}"
        return self.create("vxCreateScalar", kind, np.array(value).ctypes)

    def keypoints(self, points: Array) -> Handle:
        length = c_size_t(len(points))
        array = self.create("vxCreateArray", "VX_TYPE_KEYPOINT", length)
        self.call("vxAddArrayItems", array, length, points.ctypes, c_size_t(KEYPOINT.itemsize))
        return array

    def items(self, array: Handle, dtype: np.dtype[Any] = KEYPOINT) -> Array:
        count = c_size_t()
        size = c_size_t(ctypes.sizeof(count))
        self.call("vxQueryArray", array, "VX_ARRAY_NUMITEMS", byref(count), size)
        items = np.zeros(count.value, dtype)
        if count.value:
            extent = c_size_t(0), count, c_size_t(dtype.itemsize), items.ctypes
            self.call("vxCopyArrayRange", array, *extent, "VX_READ_ONLY", "VX_MEMORY_TYPE_HOST")
        return items

    def close(self) -> None:
        """Also reports a failure in a call that was being timed."""
        if error := self.library.core.vxlGetLastError():
            raise RuntimeError(error.decode())
        for file in self.files:
            self.library.yaml.vxlCloseGraphFile(byref(file))
        self.call("vxReleaseContext", byref(self.handle))


class Graph:
    """A verified YAML graph whose images are the given arrays. A None is left to the loader."""

    def __init__(
        self,
        context: Context,
        path: Path,
        objects: Mapping[str, Array | Handle | Path | None],
        params: Mapping[str, object],
    ) -> None:
        self.context = context
        self.file = c_void_p()
        handles = context.convert(list(objects.values()))
        self.path, self.params = path, params
        self.handles = dict(zip(objects, handles, strict=True))
        bindings = (Binding * (len(objects) + 1))(
            *(
                Binding(name.encode(), None, bytes(handle))
                if isinstance(handle, Path)
                else Binding(name.encode(), handle)
                for name, handle in zip(objects, handles, strict=True)
            )
        )
        settings = (Setting * (len(params) + 1))(
            *(Setting(name.encode(), str(value).encode()) for name, value in params.items())
        )
        yaml = context.library.yaml
        self.graph = yaml.vxlLoadGraph(
            context.handle, bytes(path), bindings, settings, byref(self.file)
        )
        if not self.graph:
            raise RuntimeError(yaml.vxlGetLoadError().decode())
        context.files.append(self.file)
        context.call("vxVerifyGraph", self.graph)
        self.process = partial(context.function("vxProcessGraph"), self.graph)

    def __call__(self) -> None:
        if self.process() != 0:
            raise RuntimeError(self.context.library.core.vxlGetLastError().decode())

    def outputs(self) -> list[str]:
        """The names that the file lists."""
        describe = self.context.library.yaml.vxlGetGraphOutput
        # A vxl_port_info_t starts with its name.
        describe.restype = ctypes.POINTER(c_char_p)
        ports = itertools.takewhile(bool, (describe(self.file, i) for i in itertools.count()))
        return [port[0].decode() for port in ports]

    def object(self, name: str) -> Handle:
        handle: Handle = self.context.library.yaml.vxlGetGraphObject(self.file, name.encode())
        return handle
