"""The chart in the docs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from results import Row

OPENCV, HALIDE = "#1f6fb2", "#d9730d"


def frame(axes: Axes, title: str, labels: Sequence[str]) -> None:
    axes.set_title(title, loc="left", fontweight="bold", fontsize=10)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.7)
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    ticks = [tick for tick in (0.25, 0.5, 1, 2, 3, 5, 10, 20, 50) if min(low, 1) <= tick <= high]
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_xlabel("Times as fast as the peer")
    axes.minorticks_off()
    axes.grid(axis="x", color="#e4e4e4")
    axes.axvline(1, color="#444", linewidth=1, zorder=1.9)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.11), ncols=2, frameon=False)


def mark(axes: Axes, ratios: Sequence[float], color: str, label: str, column: int = 0) -> None:
    """A dot on each line, and its value in a column on the right."""
    axes.plot(ratios, range(len(ratios)), "o", color=color, label=label)
    for line, ratio in enumerate(ratios):
        place = 1.11 + 0.13 * column, line, f"{ratio:.1f}"
        axes.text(
            *place, color=color, ha="right", va="center", transform=axes.get_yaxis_transform()
        )


def draw(path: Path, size: str, nodes: Mapping[str, list[float]], graphs: Sequence[Row]) -> None:
    """`nodes` has each family's ratios to OpenCV, one for each node."""
    means = {family: geometric_mean(ratios) for family, ratios in nodes.items() if ratios}
    order = sorted(means, key=means.__getitem__, reverse=True)
    graphs = sorted(graphs, key=lambda row: row.graph / row.halide)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "vxlite", "font.size": 9}):
        figure = Figure((8.5, 4.8), layout="constrained")
        left, right = figure.subplots(1, 2, gridspec_kw={"wspace": 0.08})
        dots = [(ratio, line) for line, family in enumerate(order) for ratio in nodes[family]]
        left.plot(*zip(*dots, strict=True), ".", color="#a9c7e2", label="One node")
        mark(left, [means[family] for family in order], OPENCV, "Geometric mean")
        frame(left, f"Single nodes beside OpenCV, {size}", order)
        mark(right, [row.halide / row.graph for row in graphs], HALIDE, "Beside Halide")
        mark(right, [row.ratio for row in graphs], OPENCV, "Beside OpenCV", 1)
        frame(right, f"Fused graphs, {size}", [row.workload.partition("/")[2] for row in graphs])
        figure.savefig(path, metadata={"Date": None})
