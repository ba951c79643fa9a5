"""Times vxlite beside OpenCV 5 in one process, in turns, and prints the medians and their ratio."""

from __future__ import annotations

import argparse
import ctypes
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import workloads
from vxlite import Array, Library
from workloads import ROOT, Contest

SIZES = ["640x480", "1237x911", "1920x1080", "3840x2160"]
STEREO_SIZES = [(384, 288, 16), (450, 375, 64), (900, 750, 128)]
TURNS = 5
SECONDS_PER_TURN = 0.03
# Each library's idle threads spin for a moment, and would slow the other's first runs.
SECONDS_BETWEEN_TURNS = 0.003


def take_turn(function: Callable[[], object]) -> list[float]:
    time.sleep(SECONDS_BETWEEN_TURNS)
    function()
    times: list[float] = []
    deadline = time.perf_counter() + SECONDS_PER_TURN
    while not times or time.perf_counter() < deadline:
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return times


def race(contest: Contest) -> tuple[float, float]:
    """The median milliseconds of vxlite and of the peer."""
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(TURNS):
        ours += take_turn(contest.graph.run)
        theirs += take_turn(contest.peer)
    return 1000 * statistics.median(ours), 1000 * statistics.median(theirs)


def read_grey(path: Path) -> Array:
    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if image is None:
        sys.exit(f"{path}: cannot be read as an image")
    return image


def tile(photo: Array, width: int, height: int) -> Array:
    """The photograph mirrored out to that size: enlarging it would blur its detail."""
    padding = ((0, max(0, height - photo.shape[0])), (0, max(0, width - photo.shape[1])))
    tiled = np.pad(photo, padding, "symmetric")[:height, :width]
    image = workloads.aligned(tiled, np.uint8)
    image[:] = tiled
    return image


def contests(options: argparse.Namespace) -> Iterator[tuple[str, str, str, Contest]]:
    library = Library(options.build / "lib")
    left, right = read_grey(options.left), read_grey(options.right)
    for name, workload in workloads.ON_ONE_IMAGE.items():
        for size in options.sizes if options.only in name else []:
            width, height = map(int, size.split("x"))
            noise = np.random.default_rng(1).integers(0, 256, (height, width), np.uint8)
            for kind in options.inputs:
                image = tile(left if kind == "photo" else noise, width, height)
                yield name, size, kind, workload(library, image)
    for name, heavy in (("stereo, defaults", False), ("stereo, 7 iterations", True)):
        for width, height, disparities in STEREO_SIZES if options.only in name else []:
            # Squeezed first, so that the pair's shifts of up to 64 stay within the disparities.
            squeezed = (left.shape[1] * min(disparities, 64) // 64, left.shape[0])
            pair = [
                cv2.resize(side, squeezed, interpolation=cv2.INTER_AREA) for side in (left, right)
            ]
            repeats = (height // squeezed[1] + 1, width // squeezed[0] + 1)
            first, second = (tile(np.tile(side, repeats), width, height) for side in pair)
            contest = workloads.stereo(library, first, second, disparities, heavy)
            yield name, f"{width}x{height}x{disparities}", "photo", contest


def keep_freed_memory() -> None:
    """OpenCV allocates temporaries in each call, and page faults on those can triple its time."""
    trim_threshold, mmap_max = -1, -4
    libc = ctypes.CDLL(None)
    libc.mallopt(trim_threshold, 2**30)
    libc.mallopt(mmap_max, 0)


def parse_options() -> argparse.Namespace:
    pair = ROOT / "build/motorcycle"
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--only", default="", help="the workloads whose names contain this")
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="WxH")
    kinds = ["photo", "noise"]
    parser.add_argument("--inputs", nargs="+", default=kinds, choices=kinds)
    parser.add_argument("--left", type=Path, default=pair / "motorcycle_left.png", help="the photo")
    parser.add_argument("--right", type=Path, default=pair / "motorcycle_right.png")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="vxlite's build folder")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    keep_freed_memory()
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads, IPP {cv2.ipp.getIppVersion()}")
    print(
        f"{'workload':22}{'size':13}{'input':6}{'vxlite ms':>11}{'OpenCV ms':>11}{'ratio':>8} agree"
    )
    wrong = 0
    for name, size, kind, contest in contests(options):
        ours, theirs = race(contest)
        agreement = contest.agreement()
        contest.graph.close()
        wrong += agreement < contest.required
        print(
            f"{name:22}{size:13}{kind:6}{ours:11.3f}{theirs:11.3f}{theirs / ours:8.2f}"
            f"{agreement:7.1%}{'  WRONG' if agreement < contest.required else ''}",
            flush=True,
        )
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
