"""A row of measurements, and the CSV file that collects them."""

from __future__ import annotations

import csv
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

SLOWER = 1 / 1.05
REPEATS = 3
NEAR_COPY = 1.25


@dataclass
class Row:
    """Times are medians in milliseconds, and 0 where they were not measured."""

    workload: str
    size: str
    input: str
    border: str = ""  # empty for the workload's usual one
    op: str = ""  # of a single node
    graph: float = 0
    vxu: float = 0
    command: float = 0
    one_thread: float = 0
    two_threads: float = 0
    opencv: float = 0
    halide: float = 0
    copy: float = 0
    schedule: str = ""
    agreement: float = 0
    wrong: str = ""  # whose result differs from the graph's

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.workload, self.size, self.input, self.border

    @property
    def family(self) -> str:
        return self.workload.partition("/")[0]

    @property
    def ratio(self) -> float:
        return self.opencv / self.graph

    @property
    def is_slower(self) -> bool:
        return 0 < self.ratio < SLOWER

    @property
    def verdict(self) -> str:
        if self.ratio >= 2:
            return "twice"
        return "copy" if self.graph <= NEAR_COPY * self.copy else "neither"


def append(path: Path, row: Row) -> None:
    with path.open("a", newline="") as file:
        writer = csv.DictWriter(file, [field.name for field in fields(Row)])
        if file.tell() == 0:
            writer.writeheader()
        writer.writerow(
            {
                name: f"{value:.5g}" if isinstance(value, float) else value
                for name, value in asdict(row).items()
            }
        )


def read(path: Path) -> list[Row]:
    kinds: dict[str, Any] = {
        field.name: float if field.type == "float" else str for field in fields(Row)
    }
    with path.open(newline="") as file:
        return [
            Row(**{name: kinds[name](text) for name, text in line.items()})
            for line in csv.DictReader(file)
        ]


def always_slower(rows: list[Row]) -> list[list[Row]]:
    """The repeats of each measurement that was slower than OpenCV every time."""
    repeats: dict[object, list[Row]] = {}
    for row in rows:
        repeats.setdefault(row.key, []).append(row)
    return [same for same in repeats.values() if all(row.is_slower for row in same)]
