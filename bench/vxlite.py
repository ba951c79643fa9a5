"""Just enough of vxlite's C API, through ctypes, to run a YAML graph on NumPy arrays."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from ctypes import POINTER, byref, c_char_p, c_int32, c_size_t, c_uint16, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MEMORY_TYPE_HOST = 0xE001
READ_ONLY = 0x11001
ARRAY_NUMITEMS = 0x80E01
KEYPOINT_WORDS = 7
FORMATS = {"uint8": b"U008", "int16": b"S016", "int32": b"S032", "float32": b"F032"}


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
        self.core = ctypes.CDLL(str(folder / "libvxlite.so"))
        self.yaml = ctypes.CDLL(str(folder / "libvxlite_yaml.so"))
        for creator in (
            self.core.vxCreateContext,
            self.core.vxCreateImageFromHandle,
            self.yaml.vxlLoadGraph,
            self.yaml.vxlGetGraphObject,
        ):
            creator.restype = POINTER(ctypes.c_char)
        self.core.vxlGetLastError.restype = self.yaml.vxlGetLoadError.restype = c_char_p

    def check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self.core.vxlGetLastError().decode())


class Graph:
    """A verified graph whose images are the given arrays. A None is left to the loader."""

    def __init__(
        self,
        library: Library,
        path: Path,
        objects: Mapping[str, Array | None],
        params: Mapping[str, object],
    ) -> None:
        self.library = library
        self.arrays = dict(objects)
        self.context = library.core.vxCreateContext()
        self.file = c_void_p()
        bindings = (Binding * (len(objects) + 1))(
            *(Binding(name.encode(), self._image(array)) for name, array in objects.items())
        )
        settings = (Setting * (len(params) + 1))(
            *(Setting(name.encode(), str(value).encode()) for name, value in params.items())
        )
        self.graph = library.yaml.vxlLoadGraph(
            self.context, bytes(path), bindings, settings, byref(self.file)
        )
        if not self.graph:
            raise RuntimeError(library.yaml.vxlGetLoadError().decode())
        library.check(library.core.vxVerifyGraph(self.graph))

    def _image(self, array: Array | None) -> c_void_p | None:
        if array is None:
            return None
        image = self.library.core.vxCreateImageFromHandle(
            self.context,
            int.from_bytes(FORMATS[array.dtype.name], "little"),
            byref(Addressing(array.shape[1], array.shape[0], array.itemsize, array.strides[0])),
            byref(c_void_p(array.ctypes.data)),
            MEMORY_TYPE_HOST,
        )
        self.library.check(self.library.core.vxGetStatus(image))
        return ctypes.cast(image, c_void_p)

    def run(self) -> None:
        self.library.check(self.library.core.vxProcessGraph(self.graph))

    def points(self, name: str) -> Array:
        """The x and y of each keypoint in an output array."""
        core = self.library.core
        array = self.library.yaml.vxlGetGraphObject(self.file, name.encode())
        count = c_size_t()
        size = c_size_t(ctypes.sizeof(count))
        self.library.check(core.vxQueryArray(array, ARRAY_NUMITEMS, byref(count), size))
        items = np.zeros((count.value, KEYPOINT_WORDS), np.int32)
        if count.value:
            stride, address = c_size_t(items.strides[0]), c_void_p(items.ctypes.data)
            self.library.check(
                core.vxCopyArrayRange(
                    array, c_size_t(0), count, stride, address, READ_ONLY, MEMORY_TYPE_HOST
                )
            )
        return items[:, :2]

    def close(self) -> None:
        self.library.yaml.vxlCloseGraphFile(byref(self.file))
        self.library.check(self.library.core.vxReleaseContext(byref(self.context)))
