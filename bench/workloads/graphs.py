"""Graphs of several nodes."""

from __future__ import annotations

from functools import partial

import cv2
import halide_graphs
import numpy as np
from contest import Bench, Contest, Ours, Workloads, share_within, zeros
from halide_peer import rival

REPLICATE = cv2.BORDER_REPLICATE


def edges(bench: Bench) -> Contest:
    image = bench.picture()
    ours, smooth, strength, theirs = (zeros(image.shape) for _ in range(4))
    gx, gy, length = (zeros(image.shape, np.float32) for _ in range(3))

    def peer() -> None:
        cv2.GaussianBlur(image, (3, 3), 0, smooth, borderType=REPLICATE)
        cv2.Sobel(smooth, cv2.CV_32F, 1, 0, gx, borderType=REPLICATE)
        cv2.Sobel(smooth, cv2.CV_32F, 0, 1, gy, borderType=REPLICATE)
        cv2.magnitude(gx, gy, length)
        cv2.convertScaleAbs(length, strength)
        cv2.threshold(strength, 64, 255, cv2.THRESH_BINARY, theirs)

    graph = bench.yaml("examples/edges.yaml", {"image": image, "edges": ours}, {"threshold": 64})
    halide = rival(bench, halide_graphs.edges, [image], ours, frame=1)
    # OpenCV's Gaussian rounds to nearest, where the standard's rounds down.
    return Contest(Ours(graph), peer, lambda: share_within(ours, theirs), 0.98, halide)


def harris_score(bench: Bench) -> Contest:
    image = bench.picture()
    ours, theirs = zeros(image.shape, np.float32), zeros(image.shape, np.float32)
    graph = bench.yaml("bench/graphs/harris_score.yaml", {"image": image, "score": ours}, {})
    peer = partial(cv2.cornerHarris, image, 3, 3, 0.04, theirs, REPLICATE)
    halide = rival(bench, halide_graphs.harris_score, [image], ours, frame=1, tolerance=1e-6)
    return Contest(Ours(graph), peer, lambda: share_within(ours, theirs, 1e-6), 1, halide)


def unsharp(bench: Bench) -> Contest:
    image = bench.picture()
    ours, smooth, theirs = (zeros(image.shape) for _ in range(3))

    def peer() -> None:
        cv2.GaussianBlur(image, (3, 3), 0, smooth, borderType=REPLICATE)
        cv2.addWeighted(image, 2.5, smooth, -1.5, 0, theirs)

    graph = bench.yaml("bench/graphs/unsharp.yaml", {"image": image, "sharp": ours}, {})
    halide = rival(bench, halide_graphs.unsharp, [image], ours)
    # OpenCV rounds both steps to nearest.
    return Contest(Ours(graph), peer, lambda: share_within(ours, theirs, 2), 1, halide)


def foreground(bench: Bench) -> Contest:
    image, background = bench.picture(), bench.picture(which=1)
    ours, change, cores, theirs = (zeros(image.shape) for _ in range(4))
    small, large = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)

    def peer() -> None:
        cv2.absdiff(image, background, change)
        cv2.threshold(change, 25, 255, cv2.THRESH_BINARY, change)
        cv2.erode(change, small, cores, borderType=REPLICATE)
        cv2.dilate(cores, large, theirs, borderType=REPLICATE)

    objects = {"image": image, "background": background, "mask": ours}
    graph = bench.yaml("bench/graphs/foreground.yaml", objects, {})
    halide = rival(bench, halide_graphs.foreground, [image, background], ours, frame=2)
    return Contest(Ours(graph), peer, lambda: share_within(ours, theirs), 1, halide)


def preview(bench: Bench) -> Contest:
    bench.make_even()
    luma = bench.picture()
    chroma, half = (zeros((bench.height // 2, bench.width // 2, *rest)) for rest in ([2], []))
    ours, quarter, theirs = (zeros([(side + 3) // 4 for side in luma.shape]) for _ in range(3))

    def peer() -> None:
        cv2.pyrDown(luma, half, borderType=REPLICATE)
        cv2.pyrDown(half, quarter, borderType=REPLICATE)
        cv2.GaussianBlur(quarter, (3, 3), 0, theirs, borderType=REPLICATE)

    frame = bench.image(luma, chroma, format="VX_DF_IMAGE_NV12")
    graph = bench.yaml("bench/graphs/preview.yaml", {"image": frame, "preview": ours}, {})
    halide = rival(bench, halide_graphs.preview, [luma], ours, frame=2)
    job = Ours(graph)
    job.bytes -= chroma.nbytes
    return Contest(job, peer, lambda: share_within(ours, theirs, 1), 1, halide)


WORKLOADS: Workloads = {
    "edges": edges,
    "harris score": harris_score,
    "unsharp": unsharp,
    "foreground": foreground,
    "preview": preview,
}
