"""Makes Markdown tables, and a chart, from the file that `bench/run --save` wrote.

A ratio is the peer's time over vxlite's, and a mean is geometric. Where a measurement was repeated,
the first counts, so that repeating only the slower ones cannot raise a mean.
"""

from __future__ import annotations

import argparse
import statistics
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

import results
from ops import OPS
from results import Row

Key = TypeVar("Key")

MAIN_SIZE = "1920x1080"
# The ratio to OpenCV that each should reach.
GOALS = {
    "graphs/edges": 10,
    "features/harris corners": 20,
    "features/canny 3 l1": 3,
    "gradients/sobel 7x7": 3,
    "warps/affine bilinear u8": 2,
    "warps/perspective bilinear u8": 2,
    "warps/affine nearest u8": 2,
    "warps/perspective nearest u8": 2,
}
# A graph is bound by its arithmetic if one thread takes this many times as long as the copy.
COMPUTE_BOUND = 4


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def having(rows: Iterable[Row], column: str) -> list[Row]:
    """The first of each measurement that has it."""
    repeats = grouped((row for row in rows if getattr(row, column)), attrgetter("key"))
    return [same[0] for same in repeats.values()]


def at_main_size(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if (row.size, row.input, row.border) == (MAIN_SIZE, "photo", "")]


def mean(rows: Iterable[Row], over: str = "opencv", under: str = "graph") -> float:
    """Of the rows that have both times, or 0."""
    pairs = map(attrgetter(over, under), rows)
    ratios = [first / second for first, second in pairs if first and second]
    return statistics.geometric_mean(ratios) if ratios else 0.0


def node_means(rows: Iterable[Row]) -> list[float]:
    return [value for same in grouped(rows, attrgetter("op")).values() if (value := mean(same))]


def table(title: str, heading: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.{2 if value >= 0.1 else 4}f}" if value else ""
        return str(value)

    body = ["| " + " | ".join(map(cell, line)) + " |" for line in lines]
    top = [f"\n### {title}\n", "| " + " | ".join(heading) + " |", "|---" * len(heading) + "|"]
    return "\n".join([*top, *body, ""]) if body else ""


def tally(rows: list[Row]) -> list[object]:
    nodes = node_means(rows)
    return [
        len(rows),
        statistics.geometric_mean(nodes) if nodes else 0.0,
        mean(rows),
        mean(rows, under="vxu"),
        *(sum(row.verdict == name for row in rows) for name in ("twice", "copy", "neither")),
        min((row.ratio for row in rows if row.opencv), default=0.0),
    ]


TALLY = ["Rows", "Mean of nodes", "Mean of rows", "`vxu`", "Twice", "Near copy", "Neither", "Least"]


def means(rows: list[Row]) -> str:
    groups = grouped(having(rows, "op"), attrgetter("size", "input", "border"))
    lines = ([*setting, *tally(same)] for setting, same in groups.items())
    return table("Single nodes beside OpenCV", ["Size", "Input", "Border", *TALLY], lines)


def families(rows: list[Row]) -> str:
    groups = grouped(at_main_size(having(rows, "op")), attrgetter("family"))
    lines = ([family, *tally(same)] for family, same in groups.items())
    return table(f"Families at {MAIN_SIZE}", ["Family", *TALLY], lines)


def goals(rows: list[Row]) -> str:
    named = [row for row in having(rows, "opencv") if row.workload in GOALS and not row.border]
    settings = list(grouped(named, attrgetter("size", "input")))
    lines = []
    for name, same in grouped(named, attrgetter("workload")).items():
        ratios = {(row.size, row.input): row.ratio for row in same}
        times = [(row.graph, row.opencv) for row in at_main_size(same)] or [(0.0, 0.0)]
        lines.append([name, *times[0], GOALS[name], *(ratios.get(key, "") for key in settings)])
    heading = ["Workload", f"{MAIN_SIZE}, ms", "OpenCV, ms", "Goal", *map(" ".join, settings)]
    return table("Named workloads beside OpenCV", heading, lines)


def fused(rows: list[Row]) -> str:
    lines = (
        [row.workload, row.graph, row.halide, row.halide / row.graph, row.ratio, row.schedule]
        for row in at_main_size(having(rows, "halide"))
    )
    heading = ["Graph", "ms", "Halide, ms", "Beside Halide", "Beside OpenCV", "Halide's schedule"]
    return table(f"Fused graphs at {MAIN_SIZE}", heading, lines)


def fused_means(rows: list[Row]) -> str:
    lines = []
    for setting, same in grouped(having(rows, "halide"), attrgetter("size", "input")).items():
        parts = grouped(same, attrgetter("family")).items()
        each = ", ".join(f"{family} {mean(part, 'halide'):.2f}" for family, part in parts)
        least = min(row.halide / row.graph for row in same)
        lines.append([*setting, len(same), mean(same, "halide"), least, each, mean(same)])
    heading = ["Size", "Input", "Graphs", "Mean", "Least", "By family", "Mean beside OpenCV"]
    return table("Fused graphs beside Halide", heading, lines)


def whole_jobs(rows: list[Row]) -> str:
    jobs = (row for row in having(rows, "opencv") if not row.op and not row.halide)
    lines = ([row.workload, row.size, row.graph, row.opencv, row.ratio] for row in jobs)
    return table("Stereo, beside SGBM", ["Workload", "Size", "ms", "OpenCV, ms", "Ratio"], lines)


def scaling(rows: list[Row]) -> str:
    bound = [row for row in having(rows, "one_thread") if row.one_thread > COMPUTE_BOUND * row.copy]
    lines = [[row.workload, row.size, row.one_thread / row.two_threads] for row in bound]
    if lines:
        lines.append(["Mean", "", mean(bound, "one_thread", "two_threads")])
    return table(
        "Two threads beside one, where compute-bound", ["Workload", "Size", "Ratio"], lines
    )


def commands(rows: list[Row]) -> str:
    lines = (
        [size, len(same), mean(same), mean(same, under="command")]
        for size, same in grouped(having(rows, "command"), attrgetter("size")).items()
    )
    return table("The command beside OpenCV", ["Size", "Rows", "Graph", "`vxlite bench`"], lines)


def overhead(rows: list[Row]) -> str:
    """Both times include one call from Python."""
    lines = (
        [row.workload, 1000 * row.graph, 1000 * row.vxu, 1000 * row.copy]
        for row in having(rows, "op")
        if row.op in ("not", "copy", "scalar_operation") and row.key[1:] == ("64x64", "photo", "")
    )
    return table("One node at 64x64, in µs", ["Workload", "Graph", "`vxu`", "Copy"], lines)


def short_nodes(rows: list[Row]) -> str:
    lines = [
        [op, len(same), mean(same), mean(same, "graph", "copy")]
        for op, same in grouped(at_main_size(having(rows, "op")), attrgetter("op")).items()
        if mean(same) < 2
        and mean(same, "graph", "copy") > results.NEAR_COPY
        and any(row.verdict == "neither" for row in same)
    ]
    title = f"Nodes neither twice OpenCV nor near a copy, at {MAIN_SIZE}"
    return table(title, ["Node", "Rows", "Beside OpenCV", "Time in copies"], lines)


def slower(rows: list[Row]) -> str:
    lines = (
        [*same[0].key, len(same), statistics.median(row.ratio for row in same)]
        for same in results.always_slower(rows)
    )
    heading = ["Workload", "Size", "Input", "Border", "Repeats", "Ratio"]
    return table("Over 5% slower than OpenCV in every repeat", heading, lines)


def faults(rows: list[Row]) -> str:
    measured = {"stereo_bp" if row.family == "stereo" else row.op for row in rows}
    lines = [[" ".join(row.key), f"Differs from {row.wrong}"] for row in rows if row.wrong]
    lines += [[op, "Not measured"] for op in OPS if op not in measured]
    return table("Faults", ["What", "Fault"], lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--chart", type=Path, metavar="SVG", help=f"draw the ratios at {MAIN_SIZE}")
    options = parser.parse_args()
    rows = results.read(options.file)
    parts = means, families, goals, fused, fused_means, whole_jobs, scaling, commands, overhead
    for part in (*parts, short_nodes, slower, faults):
        print(part(rows), end="")
    if options.chart:
        # Matplotlib takes a second to load.
        import chart

        nodes = grouped(at_main_size(having(rows, "op")), attrgetter("family"))
        ratios = {family: node_means(same) for family, same in nodes.items()}
        chart.draw(options.chart, MAIN_SIZE, ratios, at_main_size(having(rows, "halide")))


if __name__ == "__main__":
    main()
