"""Schedules a Halide pipeline, compiles it ahead of time, and remembers its fastest schedule.

Halide is spared all boundary conditions: its inputs are padded beforehand, outside the timing.
Every buffer has two dimensions, with any channels interleaved along x.
"""

from __future__ import annotations

import ctypes
import hashlib
import subprocess
from collections.abc import Callable, Sequence
from ctypes import byref, c_int32, c_uint8, c_uint16, c_uint64, c_void_p
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import halide as hl
import numpy as np
from contest import Bench, Rival, share_within, zeros
from timing import THREADS, Job, race
from vxlite import Array

x, y = hl.Var("x"), hl.Var("y")

TYPES = {"uint8": hl.UInt(8), "uint16": hl.UInt(16), "float32": hl.Float(32)}
# Pixels around an input: enough for the windows, and for rows rounded up to whole vectors.
MARGIN_X, MARGIN_Y = 384, 16
STRIP_HEIGHTS = (8, 16, 32, 64, 128, 256)
AUTOSCHEDULERS = ("Mullapudi2016", "Adams2019")
# They take up to ten seconds, so they plan for one size.
PLANNED_WIDTH, PLANNED_HEIGHT = 1920, 1080


@dataclass
class Algorithm:
    output: hl.Func
    # Each choice lists the stages that get line buffers, while the rest are inlined. The first is
    # the one to use before any tuning.
    choices: list[list[hl.Func]]


# Takes the inputs, as hl.ImageParam.
Definition = Callable[..., Algorithm]


@dataclass(frozen=True)
class Schedule:
    autoscheduler: str = ""
    choice: int = 0
    # Native vectors of a stage's own type in each step of its loop.
    vectors: float = 2

    def __str__(self) -> str:
        return self.autoscheduler or f"choice{self.choice}-vectors{self.vectors:g}"


class Buffer(ctypes.Structure):
    """halide_buffer_t."""

    _fields_ = (
        ("device", c_uint64),
        ("device_interface", c_void_p),
        ("host", c_void_p),
        ("flags", c_uint64),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("dimensions", c_int32),
        ("dim", ctypes.POINTER(c_int32)),
        ("padding", c_void_p),
    )


def buffer_over(pixels: Array, left: int = 0, top: int = 0) -> Buffer:
    rows = pixels.reshape(len(pixels), -1)
    dims = (c_int32 * 8)(left, rows.shape[1], 1, 0, top, len(rows), rows.shape[1], 0)
    code = "iuf".index(pixels.dtype.kind)
    return Buffer(0, None, pixels.ctypes.data, 0, code, 8 * pixels.itemsize, 1, 2, dims)


def padded_buffer(bench: Bench, pixels: Array) -> Buffer:
    margins = (MARGIN_Y, MARGIN_Y), (MARGIN_X, MARGIN_X), (0, 0)
    values = np.pad(np.atleast_3d(pixels), margins, "edge")
    padded = zeros(values.shape, values.dtype)
    padded[:] = values
    bench.arrays.append(padded)
    return buffer_over(padded, -MARGIN_X * values.shape[2], -MARGIN_Y)


def stage(value: hl.Expr | tuple[hl.Expr, ...]) -> hl.Func:
    func = hl.Func()
    func[x, y] = value
    return func


def schedule_by_hand(algorithm: Algorithm, schedule: Schedule, strip_height: hl.Param) -> None:
    """Parallel strips, in which each stored stage slides down a ring of rows on the stack."""

    def lanes(func: hl.Func) -> int:
        return int(schedule.vectors * hl.get_host_target().natural_vector_size(func.types()[0]))

    output, strip = algorithm.output, hl.Var("strip")
    output.split(y, strip, y, strip_height, hl.TailStrategy.GuardWithIf).parallel(strip)
    output.vectorize(x, lanes(output))
    for func in algorithm.choices[schedule.choice]:
        func.store_at(output, strip).compute_at(output, y).store_in(hl.MemoryType.Stack)
        func.align_storage(x, lanes(func)).vectorize(x, lanes(func), hl.TailStrategy.RoundUp)


def link(object_file: Path) -> None:
    subprocess.run(["cc", "-shared", object_file, "-o", object_file.with_suffix(".so")], check=True)
    object_file.unlink()


@cache
def load_runtime(folder: Path) -> None:
    """One for all pipelines, so that they share a thread pool."""
    path = folder / "runtime.so"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        hl.compile_standalone_runtime(str(path.with_suffix(".o")), hl.get_host_target())
        link(path.with_suffix(".o"))
    ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL).halide_set_num_threads(THREADS)


class Peer:
    """One pipeline over given arrays."""

    def __init__(
        self, bench: Bench, define: Definition, inputs: Sequence[Array], output: Array
    ) -> None:
        self.define, self.inputs, self.output = define, inputs, output
        self.buffers = [*(padded_buffer(bench, pixels) for pixels in inputs), buffer_over(output)]
        cache_folder = bench.library.folder.parent / "halide" / version("halide")
        load_runtime(cache_folder)
        files = sorted(Path(__file__).parent.glob("halide_*.py"))
        sources = b"".join(file.read_bytes() for file in files)
        digest = hashlib.sha256(sources + str(hl.get_host_target()).encode()).hexdigest()[:12]
        self.folder = cache_folder / f"{define.__name__}-{digest}"
        self.folder.mkdir(exist_ok=True)
        self.to_planned = PLANNED_WIDTH / bench.width, PLANNED_HEIGHT / bench.height
        self.record = self.folder / f"best-{bench.width}x{bench.height}"

    def parameters(self) -> list[hl.ImageParam]:
        return [hl.ImageParam(TYPES[pixels.dtype.name], 2) for pixels in self.inputs]

    def estimates(self, buffer: Buffer) -> list[hl.Range]:
        sides = zip((buffer.dim[0:2], buffer.dim[4:6]), self.to_planned, strict=True)
        return [
            hl.Range(start, round((extent + 2 * start) * scale) - 2 * start)
            for (start, extent), scale in sides
        ]

    def compile(self, schedule: Schedule, object_file: Path) -> None:
        images, strip_height = self.parameters(), hl.Param(hl.Int(32), "strip_height", 32)
        algorithm = self.define(*images)
        pipeline = hl.Pipeline(algorithm.output)
        target = hl.get_host_target().with_feature(hl.TargetFeature.NoRuntime)
        if schedule.autoscheduler:
            for image, buffer in zip([*images, algorithm.output], self.buffers, strict=True):
                image.set_estimates(self.estimates(buffer))
            plugin = f"libautoschedule_{schedule.autoscheduler.lower()}.so"
            hl.load_plugin(str(Path(hl.install_dir(), "lib64", plugin)))
            settings = {"parallelism": str(THREADS)}
            pipeline.apply_autoscheduler(
                target, hl.AutoschedulerParams(schedule.autoscheduler, settings)
            )
        else:
            schedule_by_hand(algorithm, schedule, strip_height)
        pipeline.compile_to_object(str(object_file), [strip_height, *images], "run", target)
        link(object_file)

    def job(self, library: str, strip_height: int) -> Job:
        run = ctypes.CDLL(str(self.folder / f"{library}.so")).run
        return partial(run, strip_height, *map(byref, self.buffers))

    def fits(self, library: str) -> bool:
        """A schedule refuses an output that is smaller than its vectors or tiles."""
        runtime = ctypes.CDLL(None)
        runtime.halide_set_error_handler.restype = c_void_p
        silent = ctypes.CFUNCTYPE(None)(lambda: None)
        before = runtime.halide_set_error_handler(silent)
        status = self.job(library, STRIP_HEIGHTS[0])()
        runtime.halide_set_error_handler(c_void_p(before))
        return status == 0

    def tune(self, schedules: Sequence[Schedule]) -> tuple[str, int]:
        jobs: dict[tuple[str, int], Job] = {}
        for schedule in schedules:
            if not (self.folder / f"{schedule}.so").exists():
                self.compile(schedule, self.folder / f"{schedule}.o")
            if self.fits(str(schedule)):
                heights = (0,) if schedule.autoscheduler else STRIP_HEIGHTS
                jobs |= {(str(schedule), rows): self.job(str(schedule), rows) for rows in heights}
        for finalists, seconds in ((10, 0.003), (3, 0.01), (1, 0.03)):
            times = race(jobs, seconds, min)
            jobs = {key: jobs[key] for key in sorted(times, key=times.__getitem__)[:finalists]}
        return next(iter(jobs))

    def fastest(self, tunes: bool) -> tuple[str, Job]:
        """With the schedule's name. Until it has been tuned at this size, only the strips vary."""
        widest = 2.0
        native = hl.get_host_target().natural_vector_size(hl.UInt(8))
        while widest * native > self.output[0].nbytes:
            widest /= 2
        if tunes:
            choices = range(len(self.define(*self.parameters()).choices))
            schedules = [Schedule("", each, widest / part) for each in choices for part in (1, 2)]
            best = self.tune([*schedules, *map(Schedule, AUTOSCHEDULERS)])
            self.record.write_text("{} {}".format(*best))
        elif self.record.exists():
            library, rows = self.record.read_text().split()
            best = library, int(rows)
        else:
            best = self.tune([Schedule(vectors=widest)])
        return "{}-rows{}".format(*best).removesuffix("-rows0"), self.job(*best)


def rival(
    bench: Bench,
    define: Definition,
    inputs: Sequence[Array],
    ours: Array,
    frame: int = 0,
    tolerance: float = 0,
) -> Rival:
    """Its result must be ours, except in the frame where a later stage's own border shows."""
    theirs = zeros(ours.shape, ours.dtype)
    inside = np.s_[frame : ours.shape[0] - frame, frame : ours.shape[1] - frame]
    return Rival(
        Peer(bench, define, inputs, theirs).fastest,
        lambda: share_within(ours[inside], theirs[inside], tolerance) == 1,
    )
