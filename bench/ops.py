"""The nodes, from the reference that is generated from their descriptors."""

from __future__ import annotations

from pathlib import Path

REFERENCE = Path(__file__).resolve().parent.parent / "docs/nodes.md"
SECTIONS = {text.split()[0]: text for text in REFERENCE.read_text().split("\n## ")[1:]}
OPS = list(SECTIONS)


def op_of(function: str) -> str:
    """For "vxEqualizeHistNode", "equalize_histogram"."""
    stem = function.removeprefix("vxl").removeprefix("vx").removesuffix("Node").lower()
    return min((op for op in OPS if op.replace("_", "").startswith(stem)), key=len)


def takes_border(op: str) -> bool:
    return "It takes a border mode" in SECTIONS[op]
