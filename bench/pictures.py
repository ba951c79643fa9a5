"""The inputs at one size, each made once."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import DTypeLike
from vxlite import Array


def tile(photo: Array, width: int, height: int) -> Array:
    """The photograph mirrored out to that size: enlarging it would blur its detail."""
    padding = ((0, max(0, height - photo.shape[0])), (0, max(0, width - photo.shape[1])), (0, 0))
    return np.pad(photo, padding[: photo.ndim], "symmetric")[:height, :width]


def levels(dtype: np.dtype[np.generic]) -> Array:
    """What 0 to 255 become, over the type's range: a float's is 0 to 1."""
    if dtype.kind == "f":
        return (np.arange(256) / 255).astype(dtype)
    limits = np.iinfo(dtype.name)
    return (np.arange(256) * ((limits.max - limits.min) // 255) + limits.min).astype(dtype)


class Pictures:
    """`photos` is a stereo pair in RGB, or None for noise."""

    def __init__(self, width: int, height: int, photos: Sequence[Array] | None) -> None:
        self.width, self.height, self.photos = width, height, photos
        self.made: dict[tuple[str, int, int], Array] = {}

    def get(self, dtype: DTypeLike, channels: int, which: int) -> Array:
        key = np.dtype(dtype).name, channels, which
        if key not in self.made:
            self.made[key] = self.make(*key)
        return self.made[key]

    def make(self, dtype: str, channels: int, which: int) -> Array:
        if dtype != "uint8":
            return cv2.LUT(self.get(np.uint8, channels, which), levels(np.dtype(dtype)))
        if channels == 4:
            return np.dstack([self.get(dtype, 3, which), self.get(dtype, 1, which)])
        if channels == 1:
            rgb = self.get(dtype, 3, which)
            return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) if self.photos else rgb[..., 0].copy()
        if self.photos:
            return np.ascontiguousarray(tile(self.photos[which], self.width, self.height))
        shape = self.height, self.width, 3
        return np.random.default_rng(which).integers(0, 256, shape, np.uint8)
