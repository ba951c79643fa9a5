"""Times vxlite beside OpenCV 5, Halide and a copy: in one process, in turns, as medians."""

from __future__ import annotations

import argparse
import ctypes
import importlib
import pkgutil
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path

import cv2
import report
import results
import workloads
from contest import BORDERS, ROOT, Bench, Contest, NotApplicableError
from limit import Copier
from main_set import is_main
from pictures import Pictures
from results import Row
from timing import race
from vxlite import Array, Library

SIZES = [(64, 64), (640, 480), (1237, 911), (1920, 1080), (3840, 2160)]
HEADING = f"{'workload':44}{'size':10}{'input':6}  OpenCV ms   graph ms  ratio    vxu  agree"

Workload = Callable[[Bench], Contest]


def read_photo(path: Path) -> Array:
    image = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    if image is None:
        sys.exit(f"{path}: cannot be read as an image")
    return image


def catalogue() -> dict[str, tuple[Workload, list[tuple[int, int]]]]:
    """Each workload, with its module's SIZES if it has any."""
    found = {}
    for family in (info.name for info in pkgutil.iter_modules(workloads.__path__)):
        module = importlib.import_module(f"workloads.{family}")
        for name, workload in module.WORKLOADS.items():
            found[f"{family}/{name}"] = workload, getattr(module, "SIZES", [])
    return found


def chosen_rows(options: argparse.Namespace) -> Iterator[Row]:
    """A workload with sizes of its own runs at those, and on the photographs only."""
    for name, (_, own_sizes) in catalogue().items():
        if re.search(options.only, name) and (is_main(name) or not options.main):
            inputs = [kind for kind in options.inputs if kind == "photo" or not own_sizes]
            for size, kind, border in product(own_sizes or options.sizes, inputs, options.borders):
                yield Row(name, "{}x{}".format(*size), kind, border)


def slower_rows(options: argparse.Namespace) -> Iterator[Row]:
    for repeats in results.always_slower(results.read(options.save)):
        if len(repeats) < results.REPEATS and re.search(options.only, repeats[0].workload):
            yield Row(*repeats[0].key)


class Referee:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.library = Library(options.build / "lib")
        self.copier = Copier(options.build)
        self.workloads = catalogue()

    def measure(self, row: Row, pictures: Pictures) -> Row:
        options = self.options
        with ExitStack() as benches:

            def prepare(threads: int = 0) -> Contest:
                bench = Bench(self.library, pictures, row.border, threads)
                return self.workloads[row.workload][0](benches.enter_context(closing(bench)))

            contest = prepare()
            ours, schedule = contest.ours, ""
            jobs = {"opencv": contest.peer, "vxu": ours.immediate, "graph": ours.graph}
            if contest.halide:
                schedule, jobs["halide"] = contest.halide.fastest(options.tune)
            if ours.bytes:
                jobs["copy"] = self.copier.job(ours.bytes // 2)
            if options.scaling:
                jobs["one_thread"], jobs["two_threads"] = (prepare(n).ours.graph for n in (1, 2))
            times = race({name: job for name, job in jobs.items() if job}, options.seconds)
            row = replace(row, op=ours.op, schedule=schedule, agreement=contest.agreement())
            vars(row).update(times)
            if not row.agreement >= contest.required:
                row.wrong = "OpenCV" if contest.peer else "NumPy"
            if contest.halide and not contest.halide.is_right():
                row.wrong = "Halide"
            if options.command and ours.command:
                runs = max(5, round(1000 * options.seconds / row.graph))
                row.command, same = ours.command.measure(options.build, runs)
                row.wrong = row.wrong if same else "command"
        return row

    def measure_all(self, rows: list[Row]) -> Iterator[Row]:
        photos = [read_photo(self.options.left), read_photo(self.options.right)]

        def setting(row: Row) -> tuple[tuple[int, int], str]:
            return size(row.size), row.input

        for (shape, kind), group in groupby(sorted(rows, key=setting), setting):
            pictures = Pictures(*shape, photos if kind == "photo" else None)
            for row in group:
                try:
                    yield self.measure(row, pictures)
                except NotApplicableError:
                    continue


def describe(row: Row) -> str:
    def ratio(theirs: float, ours: float) -> str:
        return f"{theirs / ours:7.2f}" if theirs and ours else f"{'-':>7}"

    name = f"{row.workload} {row.border}"
    text = (
        f"{name:43} {row.size:10}{row.input:6}{row.opencv:11.4f}{row.graph:11.4f}"
        f"{ratio(row.opencv, row.graph)}{ratio(row.opencv, row.vxu)}{row.agreement:7.1%}"
        f"{row.copy:10.4f}  {row.verdict}"
    )
    if row.wrong:
        text += f"  WRONG beside {row.wrong}"
    others = {
        f"Halide, {row.schedule}": (row.halide, row.graph),
        "vxlite bench": (row.command, row.graph),
        "One thread, and two": (row.one_thread, row.two_threads),
    }
    for label, (first, second) in others.items():
        if first:
            text += f"\n  {label:58}{first:11.4f}{second:11.4f}{ratio(first, second)}"
    return text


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
    add = parser.add_argument
    add("--only", default="", help="a regular expression for family/workload")
    add("--main", action="store_true", help="only each node's main formats")
    add("--sizes", nargs="+", type=size, default=SIZES, metavar="WxH")
    add("--inputs", nargs="+", default=["photo", "noise"], choices=["photo", "noise"])
    add("--borders", nargs="+", default=[""], choices=BORDERS, help="only the nodes that take one")
    add("--command", action="store_true", help="also time `vxlite bench`, where there is YAML")
    add("--scaling", action="store_true", help="also time one thread and two")
    add("--tune", action="store_true", help="search Halide's schedules, and remember the best")
    add("--seconds", type=float, default=0.05, help="for each figure")
    add("--save", type=Path, metavar="CSV", help="add the rows to this file, for bench/report.py")
    add("--slower", action="store_true", help="repeat the saved rows that were slower than OpenCV")
    add("--left", type=Path, default=pair / "motorcycle_left.png", help="the photo")
    add("--right", type=Path, default=pair / "motorcycle_right.png")
    add("--build", type=Path, default=ROOT / "build", help="vxlite's build folder")
    options = parser.parse_args()
    if options.slower and not (options.save and options.save.exists()):
        parser.error("--slower needs --save with the file of an earlier run")
    options.build = options.build.resolve()
    return options


def main() -> int:
    options = parse_options()
    keep_freed_memory()
    print(f"OpenCV {cv2.__version__}, {cv2.getNumThreads()} threads, IPP {cv2.ipp.getIppVersion()}")
    print(HEADING, "  copy ms  verdict")
    wanted = list(slower_rows(options) if options.slower else chosen_rows(options))
    rows = []
    for row in Referee(options).measure_all(wanted):
        print(describe(row), flush=True)
        rows.append(row)
        if options.save:
            results.append(options.save, row)
    print(report.means(rows), report.fused_means(rows), sep="", end="")
    return int(any(row.wrong for row in rows))


if __name__ == "__main__":
    sys.exit(main())
