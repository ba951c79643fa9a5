"""Times vxlite beside OpenCV 5 in one process, in turns, and prints the medians and their ratio."""

from __future__ import annotations

import argparse
import ctypes
import importlib
import pkgutil
import re
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import workloads
from contest import ROOT, Bench, Contest
from timing import race
from vxlite import Array, Library

SIZES = [(640, 480), (1237, 911), (1920, 1080), (3840, 2160)]


def read_photo(path: Path) -> Array:
    image = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    if image is None:
        sys.exit(f"{path}: cannot be read as an image")
    return image


def contests(options: argparse.Namespace) -> Iterator[tuple[str, str, str, Contest]]:
    """A module with SIZES of its own runs at those, and on the photographs only."""
    library = Library(options.build / "lib")
    photos = [read_photo(options.left), read_photo(options.right)]
    for found in pkgutil.iter_modules(workloads.__path__):
        module = importlib.import_module(f"workloads.{found.name}")
        own_sizes = getattr(module, "SIZES", None)
        for name, workload in module.WORKLOADS.items():
            if not re.search(options.only, f"{found.name}/{name}"):
                continue
            for width, height in own_sizes or options.sizes:
                for kind in ["photo"] if own_sizes else options.inputs:
                    bench = Bench(library, width, height, photos if kind == "photo" else None)
                    yield f"{found.name}/{name}", f"{width}x{height}", kind, workload(bench)
                    bench.close()


def keep_freed_memory() -> None:
    """OpenCV allocates temporaries in each call, and page faults on those can triple its time."""
    trim_threshold, mmap_max = -1, -4
    libc = ctypes.CDLL(None)
    libc.mallopt(trim_threshold, 2**30)
    libc.mallopt(mmap_max, 0)


def size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    return width, height


def parse_options() -> argparse.Namespace:
    pair = ROOT / "build/motorcycle"
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--only", default="", help="a regular expression for family/workload")
    parser.add_argument("--sizes", nargs="+", type=size, default=SIZES, metavar="WxH")
    kinds = ["photo", "noise"]
    parser.add_argument("--inputs", nargs="+", default=kinds, choices=kinds)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each figure")
    parser.add_argument("--left", type=Path, default=pair / "motorcycle_left.png", help="the photo")
    parser.add_argument("--right", type=Path, default=pair / "motorcycle_right.png")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="vxlite's build folder")
    parser.add_argument("--tune", action="store_true", help="search Halide's schedules afresh")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    keep_freed_memory()
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads, IPP {cv2.ipp.getIppVersion()}")
    print(f"{'workload':44}{'size':10}{'input':6}  OpenCV ms   graph ms  ratio    vxu  agree")
    wrong = 0
    ratios: dict[str, list[float]] = {}
    for name, shape, kind, contest in contests(options):
        jobs = {"opencv": contest.peer, "graph": contest.ours.graph}
        if contest.ours.immediate:
            jobs["vxu"] = contest.ours.immediate
        if contest.halide:
            schedule, jobs["halide"] = contest.halide.fastest(options.tune)
        times = race(jobs, options.seconds)
        theirs, ours = times["opencv"], times["graph"]
        agreement = contest.agreement()
        wrong += agreement < contest.required
        ratios.setdefault(f"{shape} {kind}", []).append(theirs / ours)
        vxu = f"{theirs / times['vxu']:7.2f}" if "vxu" in times else f"{'-':>7}"
        print(
            f"{name:44}{shape:10}{kind:6}{theirs:11.4f}{ours:11.4f}{theirs / ours:7.2f}{vxu}"
            f"{agreement:7.1%}{'  WRONG' if agreement < contest.required else ''}",
            flush=True,
        )
        if contest.halide:
            right = contest.halide.is_right()
            wrong += not right
            print(
                f"{'  Halide, ' + schedule:60}{times['halide']:11.4f}{ours:11.4f}"
                f"{times['halide'] / ours:7.2f}{'' if right else '  WRONG'}"
            )
    for setting, values in ratios.items():
        mean = statistics.geometric_mean(values)
        print(f"{setting}: geometric mean {mean:.2f}, least {min(values):.2f}, of {len(values)}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
