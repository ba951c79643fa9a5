"""Compares each body's loop between compilers and instruction sets, without running it.

It lists the loops that are out of line with the others, make a call, or fell back to scalar code.
A count covers every path through the loop, and an inner loop once. It needs clang-22, llvm-mca-22
and libc6-dev-arm64-cross.
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import subprocess
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FLAGS = "-std=c23 -O3 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno -fwrapv -DNDEBUG"
INCLUDES = "-D_GNU_SOURCE -I. -Iinclude -Iinclude/vxlite"
# Beyond this many times the least count for a vector's worth of bytes, a loop is out of line.
OUT_OF_LINE = 1.6

# Marks each copy of a body, with a constant 1 in the main loop, where all lanes are fresh.
# __builtin_constant_p would stop Clang from moving branches out of the loop.
MARKED = """
#include "targets/body.h"
#define sweep(body, lanes, ...)                                                  \\
    sweep(body##_marked, lanes, __VA_ARGS__)
#undef BODY
#undef SAMPLE_BODY
#define MARK(name, bits)                                                         \\
    INLINE void name(const struct site *p);                                      \\
    INLINE void name##_marked(const struct site *p)                              \\
    {                                                                            \\
        __asm__ volatile("/* site " #name " %c0 %1 */"                           \\
                         : : "i"(LANES_##bits), "ir"(p->fresh == ALL_FRESH));    \\
        name(p);                                                                 \\
    }
#define BODY(name, bits) MARK(name, bits) SWEPT_BODY(name, bits, 1)
#define SAMPLE_BODY(name, bits) MARK(name, bits) SWEPT_BODY(name, bits, row->channels)
"""
MARK = re.compile(r"site (\w+) (\d+) [$#]?1\b")
LABEL = re.compile(r"\.L\w+")
NO_WAY_ON = re.compile(r"(jmpq?|retq?|br?)\b(?!\.)")
CALL = re.compile(r"^(callq?|blr?)\s")
VECTOR = re.compile(r"%[xy]mm|\b[vqd]\d+\b")
LANE_MOVE = re.compile(r"v?p(insr|extr)[bwdq]\s|(ld1|st1|[us]?mov|ins)\s.*\[\d+\]")


@dataclass(frozen=True)
class Compiler:
    name: str
    command: str
    vector_bytes: int
    core: str


AVX2 = "-DVXL_AVX2 -mavx2 -mfma", 32, "-mtriple=x86_64 -mcpu=znver3"
NEON = "-DVXL_NEON", 16, "-mtriple=aarch64 -mcpu=neoverse-n1"


def compiler(name: str, program: str, isa: tuple[str, int, str]) -> Compiler:
    return Compiler(name, f"{program} {isa[0]} {FLAGS} {INCLUDES}", *isa[1:])


@dataclass
class Loop:
    instructions: list[str]
    pixels: int
    has_inner_loop: bool
    cycles: float = 0

    @property
    def per_pixel(self) -> float:
        return len(self.instructions) / self.pixels

    def count(self, pattern: re.Pattern[str]) -> int:
        return sum(bool(pattern.search(text)) for text in self.instructions)

    def faults(self) -> list[str]:
        scalar = len(self.instructions) - self.count(VECTOR) + self.count(LANE_MOVE)
        is_scalar = scalar >= 2 * self.pixels and 2 * scalar > len(self.instructions)
        found = {"call": self.count(CALL), "scalar": is_scalar, "nested": self.has_inner_loop}
        return [name for name, is_found in found.items() if is_found]


def reachable(starts: Iterable[int], edges: Mapping[int, list[int]]) -> set[int]:
    """In one step or more."""
    seen: set[int] = set()
    waiting = list(starts)
    while waiting:
        fresh = set(edges.get(waiting.pop(), ())) - seen
        seen |= fresh
        waiting += fresh
    return seen


def flow(lines: list[str]) -> dict[int, list[int]]:
    """The lines that can follow each line."""
    labels = {text[:-1]: at for at, text in enumerate(lines) if text.endswith(":")}
    edges = {}
    for at, text in enumerate(lines):
        is_branch = text.startswith(("j", "b", "cb", "tb"))
        edges[at] = [labels[name] for name in LABEL.findall(text) if is_branch and name in labels]
        edges[at] += [] if NO_WAY_ON.match(text) else [at + 1]
    return edges


def within(lines: set[int], edges: Mapping[int, list[int]]) -> dict[int, list[int]]:
    return {at: [to for to in edges.get(at, ()) if to in lines] for at in lines}


def has_cycle(lines: set[int], edges: Mapping[int, list[int]]) -> bool:
    inner = within(lines, edges)
    backward = (at for at in lines if any(to <= at for to in inner[at]))
    return any(at in reachable([at], inner) for at in backward)


def innermost_loop(
    at: int, forward: Mapping[int, list[int]], backward: Mapping[int, list[int]]
) -> set[int]:
    """Of those that hold the line. A loop inside another goes round without the other's entry."""
    loop = reachable([at], forward) & reachable([at], backward)
    rest = {each for each in loop if loop.issuperset(backward[each])}
    if at not in rest or rest == loop:
        return loop
    return innermost_loop(at, within(rest, forward), within(rest, backward)) or loop


def find_loops(assembly: str) -> dict[str, Loop]:
    """Of several versions of a loop, the longest."""
    lines = []
    for line in assembly.splitlines():
        mark = MARK.search(line)
        text = mark[0] if mark else re.sub(r"(//|#(?![-\w])|^\s*#).*", "", line).strip()
        if text and (text.endswith(":") or not text.startswith(".")):
            lines.append(text)
    forward = flow(lines)
    backward: dict[int, list[int]] = {}
    for at, targets in forward.items():
        for target in targets:
            backward.setdefault(target, []).append(at)
    marks = {at: mark for at, text in enumerate(lines) if (mark := MARK.match(text))}
    loops: dict[str, Loop] = {}
    cycles = {at: innermost_loop(at, forward, backward) for at in marks}
    for at, mark in marks.items():
        cycle = cycles[at]
        # Unrolling leaves a copy outside the loop, which may lie in a loop over rows.
        if not cycle or any(other and other < cycle for other in cycles.values()):
            continue
        rest = cycle - marks.keys()
        code = [lines[each] for each in sorted(rest) if not lines[each].endswith(":")]
        loop = Loop(code, int(mark[2]) * (len(cycle) - len(rest)), has_cycle(rest, forward))
        loops[mark[1]] = max(loop, loops.get(mark[1], loop), key=lambda each: each.per_pixel)
    return loops


def estimate_cycles(loops: list[Loop], core: str) -> None:
    iterations = 10
    regions = "".join(
        "# LLVM-MCA-BEGIN\n{}\n# LLVM-MCA-END\n".format(
            "\n".join(text for text in loop.instructions if not CALL.match(text))
        )
        for loop in loops
    )
    views = f"-iterations={iterations} -all-views=false -summary-view"
    command = f"llvm-mca-22 {core} {views} -skip-unsupported-instructions=any".split()
    report = subprocess.run(command, input=regions, capture_output=True, text=True, check=True)
    for loop, total in zip(loops, re.findall(r"Total Cycles: +(\d+)", report.stdout), strict=True):
        loop.cycles = int(total) / iterations / loop.pixels


def loops_in(source: Path, *, using: Compiler, folder: Path) -> dict[str, Loop]:
    """The assembly stays in the folder, to be read, and is reused while nothing has changed."""
    path = folder / using.name / source.with_suffix(".s").name
    path = path.with_stem(f"{source.parent.name}-{path.stem}")
    path.parent.mkdir(parents=True, exist_ok=True)
    inputs = [source, *source.parent.glob("*.h"), *(ROOT / "targets").rglob("*.h")]
    if not path.exists() or path.stat().st_mtime < max(file.stat().st_mtime for file in inputs):
        command = [*using.command.split(), "-S", "-xc", "-", "-o", "-"]
        text = f'{MARKED}#include "{source}"\n'
        path.write_text(subprocess.check_output(command, input=text, text=True, cwd=ROOT))
    loops = find_loops(path.read_text())
    if loops:
        estimate_cycles(list(loops.values()), using.core)
    return loops


def remarks(loops: Mapping[Compiler, Loop]) -> list[str]:
    """A loop within a loop matters where another compiler has none."""
    costs = {using: loop.per_pixel * using.vector_bytes for using, loop in loops.items()}
    all_nested = all(loop.has_inner_loop for loop in loops.values())
    found = []
    for using, loop in loops.items():
        faults = [fault for fault in loop.faults() if fault != "nested" or not all_nested]
        # NEON's interleaving loads would put AVX2 out of line.
        rivals = [cost for other, cost in costs.items() if other.vector_bytes >= using.vector_bytes]
        if (excess := costs[using] / min(rivals)) > OUT_OF_LINE:
            faults.append(f"{excess:.1f}x")
        found += [f"{using.name} {' '.join(faults)}"] if faults else []
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a regular expression for the files")
    parser.add_argument("--all", action="store_true", help="list every loop")
    parser.add_argument("--arm-gcc", metavar="PROGRAM", help="also compare GCC for 64-bit Arm")
    options = parser.parse_args()
    compilers = [
        compiler("gcc-avx2", "cc", AVX2),
        compiler("clang-avx2", "clang-22", AVX2),
        compiler("clang-neon", "clang-22 --target=aarch64-linux-gnu", NEON),
        *([compiler("gcc-neon", options.arm_gcc, NEON)] if options.arm_gcc else []),
    ]
    files = [file for file in ROOT.glob("nodes/**/*.body.c") if re.search(options.only, str(file))]
    bodies: dict[str, dict[Compiler, Loop]] = {}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for using in compilers:
            analyse = partial(loops_in, using=using, folder=ROOT / "build/loops")
            for loops in pool.map(analyse, files):
                for name, loop in loops.items():
                    bodies.setdefault(name, {})[using] = loop

    print(f"{'Instructions and cycles a pixel':36}", *(f"{using.name:>14}" for using in compilers))
    for name, found in sorted(bodies.items()):
        notes = remarks(found) + [f"{each.name} no loop" for each in compilers if each not in found]
        cells = [
            f"{found[using].per_pixel:7.2f}{found[using].cycles:7.2f}" if using in found else ""
            for using in compilers
        ]
        if notes or options.all:
            print(f"{name:36}", *(f"{cell:14}" for cell in cells), "", ", ".join(notes))
    whole = [found for found in bodies.values() if len(found) == len(compilers)]
    means = (
        statistics.geometric_mean(getattr(found[using], figure) for found in whole)
        for using in compilers
        for figure in ("per_pixel", "cycles")
    )
    label = f"Geometric mean of {len(whole)}"
    print(f"{label:36}", *(f"{a:7.2f}{b:7.2f}" for a, b in zip(means, means, strict=True)))


if __name__ == "__main__":
    main()
