"""The limit for a workload: a copy that moves as many bytes, in the fastest way found."""

from __future__ import annotations

import ctypes
import os
import subprocess
from ctypes import byref, c_int, c_size_t, c_void_p
from functools import partial
from pathlib import Path

import numpy as np
from contest import zeros
from timing import THREADS, Job, race

SOURCE = Path(__file__).with_name("copy.c")
# Threads, and `enum way`.
WAYS = [(1, 0), *((THREADS, way) for way in range(3))]


class Copy(ctypes.Structure):
    """struct copy."""

    _fields_ = (
        ("to", c_void_p),
        ("source", c_void_p),
        ("size", c_size_t),
        ("threads", c_size_t),
        ("way", c_int),
    )


class Copier:
    def __init__(self, build: Path) -> None:
        library = build / "bench_copy.so"
        if not library.exists() or library.stat().st_mtime < SOURCE.stat().st_mtime:
            flags = "-O2", "-march=native", "-fopenmp", "-fPIC", "-shared"
            subprocess.run(["cc", *flags, SOURCE, "-o", library], check=True)
        # Idle threads spin from one copy to the next, but not into another library's turn.
        os.environ["GOMP_SPINCOUNT"] = "10000"
        self.run = ctypes.CDLL(str(library)).run_copy
        self.memory = zeros((2, 0))
        self.best: dict[int, tuple[int, int]] = {}

    def job(self, size: int) -> Job:
        """It lasts until the next call."""
        if self.memory.shape[1] < size:
            # Half a page apart, so that loads are not mistaken for the stores just before them.
            self.memory = zeros((2, (size | 4095) + 1 + 2048), np.uint8)
            self.memory[:] = 1
        places = [row.ctypes.data for row in self.memory]
        jobs = {way: partial(self.run, byref(Copy(*places, size, *way))) for way in WAYS}
        magnitude = (size * size).bit_length()
        if magnitude not in self.best:
            times = race(jobs, 0.005, min)
            self.best[magnitude] = min(times, key=times.__getitem__)
        return jobs[self.best[magnitude]]
