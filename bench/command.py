"""Times a workload through the vxlite command."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from vxlite import FORMATS, Array, Graph, Handle


@dataclass
class Command:
    graph: Path | Mapping[str, object]
    # Each image's planes: one, or NV12's two.
    inputs: Mapping[str, Sequence[Array]]
    # What the library has computed from them.
    outputs: Mapping[str, Array]
    params: Mapping[str, object]

    def arguments(self, folder: Path) -> list[str]:
        graph = self.graph if isinstance(self.graph, Path) else folder / "graph.yaml"
        if not isinstance(self.graph, Path):
            graph.write_text(json.dumps(self.graph))
        words = [str(graph), *(f"--set={name}={value}" for name, value in self.params.items())]
        for name, planes in self.inputs.items():
            path = folder / f"{name}.{'npy' if len(planes) == 1 else 'nv12'}"
            words.append(f"{name}={path}")
            if len(planes) == 1:
                np.save(path, planes[0])
            else:
                path.write_bytes(b"".join(plane.tobytes() for plane in planes))
                words.append("--raw={1}x{0}".format(*planes[0].shape))
        return [*words, *(f"{name}={folder / name}.npy" for name in self.outputs)]

    def measure(self, build: Path, runs: int) -> tuple[float, bool]:
        """The median milliseconds, and whether the command's results are the library's."""
        program = build / "bin/vxlite"
        with tempfile.TemporaryDirectory() as folder:
            words = self.arguments(Path(folder))
            report = subprocess.check_output([program, "bench", *words, "--json", f"--runs={runs}"])
            subprocess.run([program, "run", "--quiet", *words], check=True)
            same = all(
                np.array_equal(np.load(Path(folder, f"{name}.npy")), expected)
                for name, expected in self.outputs.items()
            )
        return json.loads(report)["median_ms"], same


def command_for(graph: Graph) -> Command | None:
    """None unless all that is bound to the graph is images."""
    if not all(isinstance(handle, Handle) for handle in graph.handles.values()):
        return None
    planes = {
        name: graph.context.planes.get(handle.value) for name, handle in graph.handles.items()
    }
    images = {name: each for name, each in planes.items() if each}
    if len(images) < len(planes):
        return None
    outputs = {name: images.pop(name)[0] for name in graph.outputs() if name in images}
    return Command(graph.path, images, outputs, graph.params)


def declaration(image: Array) -> dict[str, object]:
    name = FORMATS[image.dtype.name, np.atleast_3d(image).shape[2]]
    return {"format": name.rpartition("_")[2], "size": image.shape[1::-1]}


def one_node(op: str, border: str, values: Mapping[str, object]) -> Command:
    """`values` has the node's keys. Those that start with "output" are its outputs."""
    images = {key: value for key, value in values.items() if isinstance(value, np.ndarray)}
    outputs = {key: image for key, image in images.items() if key.startswith("output")}
    inputs = {key: image for key, image in images.items() if key not in outputs}
    graph = {
        "vxlite": 1,
        "inputs": {key: declaration(image) for key, image in inputs.items()},
        "data": {key: declaration(image) for key, image in outputs.items()},
        "nodes": [{"op": op, "border": border, **values, **{key: key for key in images}}],
        "outputs": list(outputs),
    }
    return Command(graph, {key: [image] for key, image in inputs.items()}, outputs, {})
